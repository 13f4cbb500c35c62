"""Words that tell what kind of thing a name is. A hyphen joins the words of an entry."""


def _entries(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _names(text: str) -> frozenset[str]:
    return frozenset(entry.replace("-", " ") for entry in text.split())


PLACES = _names("""
Afghanistan Albania Algeria Andorra Angola Argentina Armenia Australia Austria Azerbaijan Bahamas Bahrain Bangladesh
Barbados Belarus Belgium Belize Benin Bhutan Bolivia Bosnia Botswana Brazil Britain Brunei Bulgaria Burkina-Faso Burma
Burundi Cambodia Cameroon Canada Cape-Verde Central-African-Republic Chad Chile China Colombia Comoros Congo Costa-Rica
Croatia Cuba Cyprus Czech-Republic Czechia Denmark Djibouti Dominican-Republic Ecuador Egypt El-Salvador England Eritrea
Estonia Eswatini Ethiopia Fiji Finland France Gabon Gambia Georgia Germany Ghana Great-Britain Greece Greenland Grenada
Guatemala Guinea Guyana Haiti Honduras Hong-Kong Hungary Iceland India Indonesia Iran Iraq Ireland Israel Italy
Ivory-Coast Jamaica Japan Jordan Kazakhstan Kenya Kosovo Kuwait Kyrgyzstan Laos Latvia Lebanon Lesotho Liberia Libya
Liechtenstein Lithuania Luxembourg Macau Macedonia Madagascar Malawi Malaysia Maldives Mali Malta Mauritania Mauritius
Mexico Moldova Monaco Mongolia Montenegro Morocco Mozambique Myanmar Namibia Nepal Netherlands New-Zealand Nicaragua
Niger Nigeria North-Korea North-Macedonia Northern-Ireland Norway Oman Pakistan Palestine Panama Papua-New-Guinea
Paraguay Peru Philippines Poland Portugal Puerto-Rico Qatar Romania Russia Rwanda Samoa Saudi-Arabia Scotland Senegal
Serbia Seychelles Sierra-Leone Singapore Slovakia Slovenia Somalia South-Africa South-Korea South-Sudan Spain Sri-Lanka
Sudan Suriname Sweden Switzerland Syria Taiwan Tajikistan Tanzania Thailand Togo Tonga Trinidad Tunisia Turkey Türkiye
Turkmenistan Uganda Ukraine United-Arab-Emirates United-Kingdom United-States Uruguay Uzbekistan Vanuatu Vatican
Venezuela Vietnam Wales Yemen Zambia Zimbabwe Korea
Africa America Antarctica Arctic Asia Atlantic Balkans Caribbean Europe Latin-America Mediterranean Middle-East
North-America Pacific Sahara Sahel Scandinavia South-America Alps Andes Himalayas Bali Bavaria Catalonia Corsica Crimea
Darfur Donbas Gaza Kashmir Kerala Punjab Siberia Sicily Sinai Tibet West-Bank Xinjiang Cornwall Yorkshire
Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Hawaii Idaho Illinois Indiana Iowa
Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana Nebraska Nevada
New-Hampshire New-Jersey New-Mexico New-York North-Carolina North-Dakota Ohio Oklahoma Oregon Pennsylvania Rhode-Island
South-Carolina South-Dakota Tennessee Texas Utah Vermont Virginia Washington West-Virginia Wisconsin Wyoming Alberta
British-Columbia Manitoba Nova-Scotia Ontario Quebec Saskatchewan New-South-Wales Queensland Tasmania
Abu-Dhabi Abuja Accra Addis-Ababa Adelaide Aleppo Algiers Amman Amsterdam Ankara Athens Atlanta Auckland Baghdad Baku
Baltimore Bangkok Barcelona Beijing Beirut Belfast Belgrade Bengaluru Berlin Birmingham Bogotá Boston Brisbane Bristol
Brooklyn Brussels Bucharest Budapest Buenos-Aires Cairo Calgary Canberra Cape-Town Caracas Cardiff Chennai Chicago
Cleveland Cologne Colombo Copenhagen Dakar Dallas Damascus Delhi Denver Detroit Dhaka Doha Dubai Dublin Düsseldorf
Edinburgh Frankfurt Geneva Glasgow Guangzhou Hamburg Hanoi Harare Havana Helsinki Hollywood Houston Islamabad Istanbul
Jakarta Jerusalem Johannesburg Kabul Karachi Kathmandu Kharkiv Khartoum Kiev Kinshasa Kolkata Kuala-Lumpur Kyiv Lagos
Lahore Las-Vegas Leeds Lima Lisbon Liverpool London Los-Angeles Lyon Madrid Manchester Manhattan Manila Marseille
Melbourne Miami Milan Minneapolis Minsk Mogadishu Montreal Moscow Mosul Mumbai Munich Nairobi Naples Nashville New-Delhi
New-Orleans Osaka Oslo Ottawa Paris Perth Philadelphia Pittsburgh Portland Prague Pyongyang Rio-de-Janeiro Riyadh Rome
Rotterdam San-Diego San-Francisco Santiago São-Paulo Sarajevo Seattle Seoul Shanghai Shenzhen Stockholm Strasbourg
Sydney Taipei Tbilisi Tehran Tel-Aviv Tokyo Toronto Tripoli Tunis Vancouver Venice Vienna Warsaw Wellington Wuhan Zurich
Zürich
""")
ALIASES = {
    "US": "United States", "U.S.": "United States", "USA": "United States", "UK": "United Kingdom",
    "U.K.": "United Kingdom", "UAE": "United Arab Emirates", "NYC": "New York", "New York City": "New York",
    "UN": "United Nations", "U.N.": "United Nations", "EU": "European Union", "Nato": "NATO", "Nasa": "NASA",
    "Fifa": "FIFA", "Uefa": "UEFA",
}  # fmt: skip
ORGANISATIONS = _names("""
Adidas Airbus Al-Jazeera Alibaba Alphabet Amazon Amnesty-International Apple Bloomberg Boeing Boko-Haram Chevron
Chrysler Cisco Comcast Congress Disney eBay Exxon Facebook Fed Federal-Reserve Ford Gazprom Goldman-Sachs Google
Greenpeace Hamas Hezbollah Honda Huawei Hyundai Instagram Intel Interpol Islamic-State JPMorgan Kremlin Labour Lufthansa
Mastercard Meta Microsoft Mozilla Nestlé Netflix Nike Nintendo Nissan Nokia Nvidia OpenAI Oracle Oxfam PayPal Pentagon
Pfizer Red-Cross Reuters Ryanair Samsung Siemens Sony SpaceX Spotify Starbucks Taliban Tencent Tesco Tesla TikTok Toyota
Twitter Uber United-Nations Verizon Vodafone Volkswagen Walmart WhatsApp White-House WikiLeaks Yahoo YouTube
""")
ORGANISATION_WORDS = _entries("""
Academy Administration Agency Airlines Airways Alliance Army Assembly Association Authority Bank Board Bureau Cabinet
Church Club Coalition College Commission Committee Company Congress Corp Corporation Corps Council Court Department
Electric Electronics FC Federation Force Forces Foundation Fund GmbH Group Guard Holdings Hospital House Inc Industries
Institute Journal Laboratory LLC Ltd Ministry Motors Movement Museum Navy Network News Office Orchestra Organisation
Organization Parliament Party Police Post Press Railways School Senate Service Services Society Studios Survey Systems
Technologies Times Tribunal Trust Union United University
""")
PLACE_WORDS = _entries("""
Airport Avenue Bay Beach Bridge Canal Canyon City Coast County Desert District Forest Gulf Harbor Harbour Heights Hill
Hills Island Islands Mountain Mountains Ocean Park Peninsula Prefecture Province Region River Road Sea Square Stadium
Station Strait Street Strip Territory Valley
""")
PLACE_OPENINGS = _entries("Cape Fort Gulf Isle Lake Mount Port River San Santa Strait")
COMPASS = _entries("North South East West Northern Southern Eastern Western Central Southeast Northeast Greater")
TITLES = _entries("""
Admiral Ambassador Archbishop Attorney Bishop Capt Captain Cardinal CEO Chair Chairman Chairwoman Chancellor Chief Coach
Col Colonel Commissioner Congressman Congresswoman Councillor Dame Detective Director Dr Executive Gen General Gov
Governor Inspector Judge Justice King Lady Leader Lord Lt Mayor Minister Miss MP Mr Mrs Ms Officer PM Pope Premier
President Prince Princess Prof Professor Prosecutor Queen Rep Representative Rev Secretary Sen Senator Sergeant Sgt
Sheikh Sheriff Sir Speaker Spokesman Spokesperson Spokeswoman
""")
GIVEN_NAMES = _entries("""
Aaron Abdul Abdullah Adam Adrian Ahmad Ahmed Aisha Alan Albert Alberto Alejandro Alex Alexander Alexandra Alexei Ali
Alice Alison Amanda Amir Amy Ana Anders Andrea Andreas Andrei Andrew Andy Angela Ann Anna Anne Anthony Antonio Arjun
Arthur Ashley Barack Barbara Barry Ben Benjamin Bernard Bernie Beth Bill Billy Bob Bobby Boris Brad Brandon Brendan
Brett Brian Bruce Bruno Bryan Carl Carla Carlos Carmen Carol Caroline Catherine Charles Charlie Charlotte Chloe Chris
Christina Christine Christopher Chuck Claire Clara Claudia Colin Craig Dan Daniel Danny Dave David Dean Deborah Dennis
Derek Diana Diane Diego Dmitry Dominic Don Donald Donna Doug Douglas Dylan Ed Eddie Eduardo Edward Elena Elizabeth Ellen
Elon Emily Emma Emmanuel Eric Erik Erin Ethan Eva Fatima Felix Fernando Fiona Francesco Francis Francisco François Frank
Fred Gabriel Gary Gavin Geoff George Gerald Giorgia Giovanni Giuseppe Glenn Gordon Grace Graham Greg Greta Hannah
Hans Harold Harry Hassan Heather Helen Henry Hillary Howard Hugh Hugo Hussein Ian Ibrahim Igor Imran Ingrid Isaac Isabel
Ivan Jack Jacob Jacques Jake James Jamie Jan Jane Janet Jared Jason Javier Jay Jean Jeff Jeffrey Jennifer Jenny Jens
Jeremy Jerome Jerry Jesse Jessica Jill Jim Jimmy Joan Joanna João Joe Joel John Johnny Jon Jonathan Jorge José Jose
Joseph Josh Joshua Juan Judith Julia Julian Julie Justin Kamala Karen Karl Kate Katherine Kathleen Katie Keir Keith
Kelly Ken Kenneth Kevin Khalid Kim Klaus Kristen Kurt Kyle Larry Lars Laura Lauren Lawrence Lee Lena Leo Leonardo Lewis
Liam Linda Lindsay Lionel Lisa Liz Louis Louise Luca Lucas Lucy Luis Luke Mahmoud Malcolm Manuel Marc Marco Marcus
Margaret Maria María Marie Mario Mark Marta Martha Martin Mary Matt Matteo Matthew Max Maya Megan Melissa Michael Michel
Michelle Miguel Mike Mikhail Mitch Mohamed Mohammad Mohammed Monica Muhammad Mustafa Nadia Nancy Naomi Narendra Natalie
Nathan Neil Nicholas Nick Nicola Nicolas Nicole Nigel Nina Noah Olaf Olga Oliver Olivia Omar Oscar Owen Pablo Pamela
Paolo Patricia Patrick Paul Paula Pedro Pete Peter Phil Philip Philippe Pierre Priya Rachel Rafael Rahul Raj Ralph Ray
Raymond Rebecca Recep Richard Rick Rishi Rob Robert Roberto Robin Roger Ron Ronald Rosa Ross Roy Russell Ruth
Ryan Sally Sam Samantha Samuel Sandra Sara Sarah Scott Sean Sebastian Serena Sergei Sergey Seth Sharon Simon Sofia
Sophie Stefan Stephanie Stephen Steve Steven Stuart Susan Taylor Ted Terry Theresa Thomas Tim Timothy Tina Todd Tom Tony
Travis Tyler Ursula Victor Viktor Vincent Vladimir Volodymyr Walter Warren Wayne Wendy William Wolfgang Yusuf Zoe
Chen Hu Li Liu Wang Wu Xi Yang Zhang Zhao Zhou
""")
# Capitalised in English, and not names.
CALENDAR = _entries("""
Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August September
October November December Jan Feb Aug Sept Oct Nov Dec Yesterday Today Tomorrow Last Next Earlier Later Meanwhile
According Following Former Many Several One Two Three First Continue Read
""")
NATIONALITIES = _entries("""
Afghan African American Arab Argentine Asian Australian Austrian Belgian Brazilian British Canadian Catholic Chinese
Christian Conservative Cuban Czech Danish Democrat Democratic Dutch Egyptian English European Filipino Finnish French
German Greek Hungarian Indian Indonesian Iranian Iraqi Irish Islamic Israeli Italian Japanese Jewish Kenyan Korean
Kurdish Lebanese Libyan Malaysian Mexican Muslim Nigerian Norwegian Pakistani Palestinian Polish Portuguese Republican
Russian Saudi Scottish Spanish Sudanese Swedish Swiss Syrian Thai Turkish Ukrainian Venezuelan Welsh Western
""")
PLAIN_ACRONYMS = _entries("""
AI AIDS AM API BST CCTV CEST CET CFO CO2 COVID CST DC DJ DNA DVD EDT EST EUR FAQ GBP GDP GMT GPS HD HIV ID II III IPO IT
IV LGBT LIVE MPH MVP NEW OK PC PDF PDT PHOTO PR PST SUV TV URL USB USD UTC VAT VIDEO VIP WATCH
""")

# English headline verbs and filler. They end a key phrase, and are never in one.
_VERBS = """
accept accuse add admit agree aim allow announce appear appoint approve argue arrive ask avoid back beat become begin
believe blame boost break bring build buy call cancel catch cause celebrate choose claim climb close come confirm
consider contain continue create criticise criticize decide declare defeat defend delay deliver demand deny destroy die
discover discuss drop earn ease end enter expand expect explain extend face fail fall feel fight find follow force get
give go grow halt happen head hear help hit hold hope hurt impose improve include injure introduce join jump keep kill
know launch lead learn leave let lift like look lose make mark mean meet miss move name need offer open oppose order
pass pick plunge prepare prevent promise propose prove pull push put quit raise reach receive reduce refuse reject
release remain remove reopen replace report require resign respond resume retire return reveal rise run save say see
seek seem sell send set show shut sign sink slam slip soar spark speak spend stand start stay stop sue suffer suggest
survive suspend take tell think threaten top try turn unveil urge use visit vow wait want warn watch welcome win write
"""
_FILLER = """
ago ahead almost already always away began begun best better big biggest billion bought brought built came caught chosen
day days dead dozens early eight enough far fell few first five former found four gave given gone good got great grew
held high hour hours hundreds kept knew known large largest last late later latest least led left less little long lost
low made major many may met million minute minutes month months near never new next nine often old one people percent
possible ran really rose saw second seen sent seven several six sold soon spent spoke taken ten thing things third
thought thousands three time times today together told tomorrow took two update way ways week weeks well went won wrote
year years yesterday according across inside outside set breaking exclusive live photos video here's let's
"""


def _forms(verb: str) -> tuple[str, ...]:
    third = verb[:-1] + "ies" if verb[-1] == "y" and verb[-2] not in "aeou" else verb + "s"
    return verb, third, verb + "es", verb.removesuffix("e") + "ing", verb + verb[-1] + "ing"


FILLER = frozenset(form for verb in _VERBS.split() for form in _forms(verb)) - {"building", "meeting", "warning"}
FILLER |= _entries(_FILLER)
