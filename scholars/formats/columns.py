"""The ordinary names of a record's columns, without case, accents, spaces or punctuation."""

from scholars.formats.drafts import table

COLUMNS = table(
    id="id eid recordid paperid key uuid pureid eprintid pmid accessionnumber identifier",
    title="title articletitle documenttitle papertitle itemtitle primarytitle worktitle"
    " titleofthecontributioninoriginallanguage thesistitle titles"
    " titel titre titulo titolo tittel 标题 標題 题名 題名 篇名 عنوان publicationtitle",
    subtitle="subtitle subtitleofthecontributioninoriginallanguage",
    abstract="abstract abstractnote summary description zusammenfassung resume resumen resumo"
    " 摘要 چکیده",
    authors="authors author authornames authorname creators creator contributors persons"
    " autor autoren autores auteur auteurs 作者 نویسنده نویسندگان",
    advisors="advisors advisor adviser supervisors supervisor 导师 指導教授",
    keyword_lists="keywords keyword authorkeywords indexkeywords manualtags tags schlagworter"
    " motscles palabrasclave 关键词 關鍵詞",
    subjects="subjects subject categories category meshterms",
    year="year publicationyear pubyear yearpublished yearofpublication jahr annee ano 年 年份 سال",
    date="date publicationdate datepublished published dateissued issued pubdate datum",
    venue="venue journal journaltitle journalname sourcetitle publicationtitle publication"
    " journalbook booktitle conference 期刊",
    volume="volume vol",
    issue="issue",
    pages="pages pagerange",
    first_page="pagestart startpage firstpage",
    last_page="pageend endpage lastpage",
    type="type documenttype itemtype publicationtype",
    language="language languageoforiginaldocument lang",
    doi="doi dois",
    url="url link uri handle",
    identifiers="identifiers",
    citations="references citedreferences",
    status="status publicationstatus workflow workflowstatus workflowstep",
    visibility="visibility metadatavisibility eprintstatus discoverable public ispublic",
    is_hidden="hidden withdrawn private confidential deleted ishidden iswithdrawn",
    is_retracted="retracted isretracted",
    orcids="orcid orcids",
    affiliations="affiliation affiliations authoraffiliations",
    author_ids="authorid",
    full_names="authorfullnames",
    addressed_names="authorswithaffiliations",
)
KNOWN_COLUMNS = {name for names in COLUMNS.values() for name in names}
