"""The names of the continents and countries, as English text writes them."""

PLACES = frozenset(
    name.replace("_", " ")
    for name in """
    Africa America Americas Antarctica Asia Europe Oceania Middle_East Scandinavia Caribbean
    Afghanistan Albania Algeria Andorra Angola Antigua Argentina Armenia Australia Austria
    Azerbaijan Bahamas Bahrain Bangladesh Barbados Belarus Belgium Belize Benin Bhutan Bolivia
    Bosnia Botswana Brazil Britain Brunei Bulgaria Burkina_Faso Burma Burundi Cambodia Cameroon
    Canada Cape_Verde Central_African_Republic Chad Chile China Colombia Comoros Congo Costa_Rica
    Croatia Cuba Cyprus Czechia Czech_Republic Denmark Djibouti Dominica Dominican_Republic Ecuador
    Egypt El_Salvador England Eritrea Estonia Eswatini Ethiopia Fiji Finland France Gabon Gambia
    Georgia Germany Ghana Greece Greenland Grenada Guatemala Guinea Guinea-Bissau Guyana Haiti
    Honduras Hong_Kong Hungary Iceland India Indonesia Iran Iraq Ireland Israel Italy Ivory_Coast
    Jamaica Japan Jordan Kazakhstan Kenya Kiribati Korea Kosovo Kuwait Kyrgyzstan Laos Lao_PDR
    Latvia Lebanon Lesotho Liberia Libya Liechtenstein Lithuania Luxembourg Macau Macedonia
    Madagascar Malawi Malaysia Maldives Mali Malta Marshall_Islands Mauritania Mauritius Mexico
    Micronesia Moldova Monaco Mongolia Montenegro Morocco Mozambique Myanmar Namibia Nauru Nepal
    Netherlands New_Zealand Nicaragua Niger Nigeria Norway Oman Pakistan Palau Palestine Panama
    Paraguay Peru Philippines Poland Portugal Puerto_Rico Qatar Romania Russia Rwanda Saint_Kitts
    Saint_Lucia Saint_Vincent Samoa San_Marino Saudi_Arabia Scotland Senegal Serbia Seychelles
    Sierra_Leone Singapore Slovakia Slovenia Solomon_Islands Somalia Spain Sri_Lanka Sudan Suriname
    Sweden Switzerland Syria Taiwan Tajikistan Tanzania Thailand Timor-Leste Togo Tonga Trinidad
    Tunisia Turkey Türkiye Turkmenistan Tuvalu Uganda Ukraine United_Arab_Emirates United_Kingdom
    United_States Uruguay Uzbekistan Vanuatu Venezuela Vietnam Viet_Nam Wales Yemen Zambia Zimbabwe
    EU UAE UK US USA
    Afrika Amerika Asien Europa Deutschland Österreich Schweiz Brasil España México Italia
    """.split()  # noqa: SIM905
)
