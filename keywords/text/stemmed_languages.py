"""Languages that need no code of their own. Of two that fit a text alike, the first is taken."""

from keywords.text.snowball import Snowball

STEMMED_LANGUAGES = (
    Snowball(
        "french",
        letters="éèêàç",
        stop_words="""
            afin uns unes ainsi autour aucune concerne consiste décrit montre montrent nombreuses
            nombreux nouvelle nouvelles première premier propose respectivement souvent utilisant
            utilise utilisons c celle celles celui cependant ces cet d différentes différents
            également ensuite enfin j l laquelle lequel lesquelles lesquels lorsque m n notamment
            partir permet permettant permettent peuvent présente présentons proposons montrons
            décrivons qu s très
        """,
        nouns="essai état force mine parole personne personnes pièce point sujet valeur voie",
        links="de d du des",
        boilerplate="""
            approche article auteur cadre cas étude exemple objectif résultat thèse travail travaux
        """,
    ),
    Snowball(
        "spanish",
        letters="ñáíó",
        nouns="empleo estado estados fuerza poder tiempo trabajo valor verdad",
        links="de del",
        boilerplate="artículo autor caso conclusión estudio investigación objetivo resultado tesis",
    ),
    Snowball(
        "portuguese",
        letters="ãõçê",
        links="de do da dos das",
        boilerplate="artigo autor caso conclusão estudo objetivo pesquisa resultado tese",
    ),
    Snowball(
        "italian",
        letters="àòù",
        nouns="lavoro nome persone stato stati",
        links="di del della dei delle",
        boilerplate="articolo autore caso obiettivo ricerca risultato studio tesi",
    ),
    Snowball(
        "dutch", boilerplate="artikel doel onderzoek proefschrift resultaat resultaten studie"
    ),
    Snowball("swedish", letters="åäö", nouns="beslut rätt"),
    Snowball("danish", letters="æøå"),
    Snowball("norwegian", letters="æøå"),
    Snowball("finnish", letters="äö"),
    Snowball("polish", letters="ąęłśż"),
    Snowball("czech", letters="ěřů"),
    Snowball("slovak", letters="ľô"),
    Snowball("hungarian", letters="őű"),
    Snowball("romanian", letters="ășț"),
    Snowball("turkish", letters="ğış"),
    Snowball("indonesian"),
    Snowball("catalan", links="de d del"),
    Snowball(
        "basque",
        stop_words="""
            eta edo baina da dira du dute zen ziren bat batzuk hau hori hauek honetan ez ere bere
            izan dago daude duen diren den gisa arte buruz bezala baita oso beste
        """,
    ),
    Snowball(
        "esperanto",
        stop_words="""
            la kaj de en al el kun por pri per sur sed aŭ ke ne estas estis estos kiu kiuj kiel tiu
            tiuj tio ĉi ni ili ĝi ankaŭ inter pli unu
        """,
    ),
    Snowball(
        "estonian",
        stop_words="""
            ja ning või aga et on ei oli olid ka kui mis mille kes see selle seda need nende oma
            kus siis nii kuid veel üle vahel kohta jaoks ole
        """,
    ),
    Snowball(
        "irish",
        stop_words="""
            a ach ag agus an ar as atá bhfuil bhí chun de den do don faoi go i idir in is le leis
            mar na nach ní nó ó sa seo sin tá trí
        """,
    ),
    Snowball(
        "lithuanian",
        stop_words="""
            ir ar arba bei bet kad kaip su iš į apie per nuo iki dėl tarp yra buvo būti tai šis ši
            šio šiame jų jo jos kuris kuri kurie taip pat ne o
        """,
    ),
    Snowball(
        "serbian",
        stop_words="""
            i u na je su se da za od sa s o po iz do kao ili ali a koji koja koje što to ovaj ovom
            ove biti bio bila nije ne kroz između prema
        """,
    ),
    Snowball(
        "sesotho",
        stop_words="le ka ho ya ba ha ke sa tsa la wa e o a di se bo na hore empa kapa mme ena tse",
    ),
    Snowball(
        "russian",
        "Cyrillic",
        nouns="жизнь мира человек люди время времени",
        boilerplate="автор вывод исследование работа результат статья цель рассматривается",
    ),
    Snowball(
        "serbian",
        "Cyrillic",
        stop_words="""
            и у на је су се да за од са с о по из до као или али а који која које што то овај овом
            ове бити био била није не кроз између према
        """,
    ),
    Snowball("ukrainian", "Cyrillic", letters="іїє"),
    Snowball("bulgarian", "Cyrillic"),
    Snowball(
        "greek",
        "Greek",
        stop_words="""
            ο η το οι τα του της των τον την τους τις ένα μια και ή να θα με σε για από προς ως που
            ότι δεν είναι στο στη στην στον στα στις στους αυτό αυτή κατά αλλά όπως
        """,
    ),
    Snowball(
        "arabic",
        "Arabic",
        letters="ة",
        stop_words="في من على إلى عن أن التي الذي هذا هذه ذلك مع بين خلال وقد كما لدى و",
    ),
    Snowball("hindi", "Devanagari"),
    Snowball(
        "nepali",
        "Devanagari",
        stop_words="""
            र को का की मा ले लाई बाट छ छन् हो थियो यो त्यो यस पनि तथा वा तर लागि गर्न गरेको भएको
        """,
    ),
    Snowball(
        "armenian",
        "Armenian",
        stop_words="""
            և եւ ու է են էր էին որ որը այս այդ այն մի իր նաև կամ բայց հետ համար մասին մեջ վրա ըստ
        """,
    ),
    Snowball(
        "tamil",
        "Tamil",
        stop_words="""
            ஒரு மற்றும் இந்த அந்த இது அது என்று என என்ற உள்ள உள்ளது ஆகும் அல்லது ஆனால் பற்றி மூலம்
            பல
        """,
    ),
    Snowball("hebrew", "Hebrew"),
    Snowball(
        "yiddish",
        "Hebrew",
        stop_words="""
            און דער די דאָס דעם אַ אַן אין פֿון פון מיט צו איז זענען ניט נישט אויף פֿאַר וואָס זיך
        """,
    ),
)
