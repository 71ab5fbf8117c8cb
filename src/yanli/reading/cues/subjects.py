"""Cues for the people and projects that a text names. Chinese is read in its simplified script."""

from yanli.reading.cues import Cue

# Each relation with its gender and its words. The first in each language names its page.
RELATIONS = {
    "mother": ("she", "mum mom mother mam", "妈 妈妈 老妈 母亲"),
    "father": ("he", "dad father", "爸 爸爸 老爸 父亲"),
    "wife": ("she", "wife", "老婆 妻子 太太 媳妇"),
    "husband": ("he", "husband", "老公 丈夫 先生"),
    "partner": ("", "partner", "对象 爱人"),
    "girlfriend": ("she", "girlfriend", "女朋友 女友"),
    "boyfriend": ("he", "boyfriend", "男朋友 男友"),
    "daughter": ("she", "daughter", "女儿 闺女"),
    "son": ("he", "son", "儿子"),
    "sister": ("she", "sister", "姐 姐姐"),
    "brother": ("he", "brother", "哥 哥哥"),
    "younger sister": ("she", "", "妹 妹妹"),
    "younger brother": ("he", "", "弟 弟弟"),
    "grandmother": ("she", "grandma grandmother gran nan", "奶奶"),
    "grandfather": ("he", "grandpa grandfather grandad", "爷爷"),
    "mother's mother": ("she", "", "外婆 姥姥"),
    "mother's father": ("he", "", "外公 姥爷"),
    "mother-in-law": ("she", "mother-in-law", "婆婆 岳母 丈母娘"),
    "father-in-law": ("he", "father-in-law", "公公 岳父"),
    "boss": ("", "boss manager", "老板 领导"),
    "landlord": ("", "landlord landlady", "房东"),
}
_HAN = r"[\u4e00-\u9fff]"
_EN, _ZH = (
    "|".join(sorted((word for each in RELATIONS.values() for word in each[column].split()), key=len, reverse=True))
    for column in (1, 2)
)
_BEFORE_ZH = "给跟和说带陪帮问让替为到接送看找请叫对把是"  # a name may follow these, or begin a phrase
_OPENS_ZH = rf"(?:(?<!{_HAN})|(?<=[{_BEFORE_ZH}]))"
_BARE_ZH = (
    "老[妈爸婆公]|妈妈?(?![妈的呀耶咪蛋呢你])|爸爸?|女儿|闺女|儿子|奶奶|爷爷|外[婆公]|姥[姥爷]|婆婆|岳[母父]|房东"
)
RELATION = Cue(rf"""
\b(?:my|our)[ ](?:(?:little|big|older|younger|eldest|new)[ ])?(?P<en>{_EN})(?![\w-]) | (?<![\w'’][ ])\b(?P<bare>(?-i:Mum|Mom|Dad|Grandma|Grandpa))\b
| (?<![给帮替让叫问])(?:我们?|俺|咱)[的家]?(?P<zh>{_ZH})(?![夫们]) | (?<=[给帮替让叫问])我(?P<zh_after>{_ZH})(?![夫们]) | {_OPENS_ZH}(?P<bare_zh>{_BARE_ZH})
""")

_SURNAME = "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝]"
# A character that a name may hold: no pronoun, particle, number or everyday verb.
_OF_A_NAME = rf"(?![我你您他她它们的了吗呢吧啊呀哦嗯啦嘛哈么什啥怎这那哪谁是不没别也都就还又很太把被给让跟在有要说问叫想会能去来看找请帮刚先再才但而或且个些两几每]){_HAN}"
_ENDS_ZH = rf"(?!{_OF_A_NAME})"
_NOT_A_NAME = r"""(?:I|It|Its|This|That|The|There|Here|What|Who|Which|Why|How|When|Let|One|He|She|They|We|You|My|Our|His|Her|And|But|So|Also|Then|If|Just|Please|Remember|Tell|Ask|Call
  |Today|Tomorrow|Yesterday|Tonight|(?:Every|Some|Any|No)(?:one|body|thing)|[A-Z][a-z]+day|January|February|March|April|May|June|July|August|September|October|November|December
  |Dr|Mrs?|Ms|Prof|Aunt|Uncle|Mum|Mom|Dad|Grandma|Grandpa|Doctor|Boss|Client|Work|School|Support|Google|Claude|Codex|Gemini|Siri|Alexa|Yanli|English|Chinese|New|Next|Last|Current|Main|Same|Whole|Each|Every)\b"""
_WORD = rf"(?-i:\b(?!{_NOT_A_NAME})[A-Z][a-zà-ÿ]+(?:[A-Z-][A-Za-z]+)?)\b"
_NAME = rf"{_WORD}(?:[ ]{_WORD})?"
_ROLE = r"(?:friend|colleague|co-?worker|neighbou?r|cousin|aunt|uncle|niece|nephew|flatmate|roommate|accountant|doctor|dentist|teacher|editor|assistant|contact|lawyer|coach|cat|dog)"
_ROLE_ZH = "(?:朋友|同事|同学|邻居|闺蜜|室友|表[哥姐弟妹]|编辑|助理|会计|教练|对接人?|联系人|负责人|经理|徒弟)"
_CALLED_ZH = rf"(?:[老小阿]{_HAN}|(?P<twice>{_OF_A_NAME})(?P=twice)|{_SURNAME}(?:{_OF_A_NAME}){{1,2}}?(?:{_ENDS_ZH}|(?=对|今|明|昨|下|上|最|喜|爱))|{_WORD})"
_DOES_ZH = r"(?:[刚又也还都才]|已经|今天|昨天)?(?:说(?![明法服实白的不])|问(?![题号卷答候])|来电话|打电话|回[话复信]|发来|答应|让我|叫我|找我|催|(?:对.{1,6})?过敏|的?生日|不吃|喜欢|怀孕|结婚|住在)"

# What follows a relation, and gives that person's name.
THEIR_NAME = Cue(rf"""
(?:,|[ ]is(?=[ ](?:called|named))|'s[ ]name[ ]is)?(?:[ ](?:called|named))?[ ](?P<name>{_NAME})
| (?:的?名字|小名|大名)?叫[ ]?(?!我|他|她|你)(?P<called>(?:{_OF_A_NAME}){{2,3}}{_ENDS_ZH}|{_WORD}) | [ ]?(?P<beside>(?P<twice>{_OF_A_NAME})(?P=twice)|[小阿]{_SURNAME}|{_WORD})
""")
NAME_BEFORE = Cue(rf"({_NAME}|(?<!{_HAN}){_CALLED_ZH})(?:[ ]is[ ]|是)$")
# These say that a word is a name. Each has it in the first group that matches.
PERSON = (
    Cue(rf"\b{_ROLE}(?:,|[ ]is(?:[ ]now)?|[ ]at[ ]\w+[ ]is)?(?:[ ](?:called|named))?[ ]({_NAME})"),
    Cue(rf"({_NAME})(?:[ ]is|,)[ ](?:my|our)[ ](?:new[ ])?(?:{_ROLE}|{_EN})\b"),
    Cue(rf"\b(?-i:(?:Dr|Mrs?|Ms|Prof))\.?[ ]({_NAME})"),
    Cue(rf"{_ROLE_ZH}(?:现在|改|换)?[是叫成了为：: ]{{0,3}}({_CALLED_ZH})"),
    Cue(rf"{_OPENS_ZH}({_CALLED_ZH})是我们?[的家]?新?(?:{_ROLE_ZH}|{_ZH})"),
    Cue(rf"[猫狗]的?(?:名字)?叫((?:{_OF_A_NAME}){{2,3}}){_ENDS_ZH}"),
    Cue(rf"(?<![乱尖喊名])叫({_SURNAME}(?:{_OF_A_NAME}){{1,2}}){_ENDS_ZH}"),
    Cue(
        rf"{_OPENS_ZH}((?![和向于安全方成时任])(?:欧阳|{_SURNAME})(?:老师|师傅|阿姨|医生|大夫|主任|律师|教授|经理|总(?![是共结体计数算之部线量觉得有会在能要])|[哥姐叔](?![妹弟夫们])))"
    ),
)
PROJECT = (
    Cue(rf"\b(?:client|customer|project)(?:,|[ ]is)?(?:[ ](?:called|named))?[ ]({_NAME})"),
    Cue(rf"\b(?:the|our|my)[ ]({_NAME})[ ](?:project|account|contract|deal|job|gig|invoice|campaign|pitch|proposal)\b"),
    Cue(rf"({_NAME})[ ]is[ ](?:my|our|a)[ ](?:new[ ])?(?:client|customer|project)\b"),
    Cue(rf"^({_NAME})[ ](?:has[ ]|have[ ]|just[ ])?(?:paid|signed)[ ].{{0,24}}\b(?:invoice|contract|deposit)"),
    Cue(rf"(?:客户|甲方|项目|公司)名?叫[ ]?((?:{_OF_A_NAME}){{2,6}}{_ENDS_ZH}|{_WORD})"),
)
# What follows "project" or "client" in the name of a job, and a line of work as in "my Nursing job".
A_TRADE = Cue(r"""
(?:\w+[ ])?(?:manage(?:r|ment)|lead|director|engineer|officer|coordinator|analyst|owner|assistant|specialist|executive|advis[eo]r|consultant|architect|accountant|rep|services?|success|support)
| nursing|teaching|marketing|engineering|accounting|consulting|tutoring|cleaning|sales|design|admin|retail|summer
""")
# These fit everyday words too, so the word must be one that the language lacks.
MAYBE_PERSON = (
    Cue(rf"(?:{_OPENS_ZH}|(?<=[刚的]))((?:{_OF_A_NAME}){{2,3}}?[妈爸]?){_DOES_ZH}"),
    Cue(
        rf"{_OPENS_ZH}(({_OF_A_NAME})\2)(?=[今明昨后][天年晚早]|[上下这本]个?[周月]|周[一二三四五六日末]|的|[0-9一二两三四五六七八九十]+岁)"
    ),
    Cue(rf"(?:{_OPENS_ZH}|(?<=的))([老小]{_SURNAME})(?:{_ENDS_ZH}|{_DOES_ZH})"),
)
MAYBE_PROJECT = (
    Cue(
        rf"{_OPENS_ZH}((?:{_OF_A_NAME}){{2,4}}?)(?:那边|那家|那单|换了?对接|的对接|[这那]个?(?:项目|客户|单子)|项目(?=[的那要已下这预报交上改总])|的?(?:合同|尾款|定金|报价|稿子|稿费))"
    ),
    Cue(rf"(?:{_OPENS_ZH}|(?<=叫))((?:{_OF_A_NAME}){{2}})(?:银行|公司|集团|科技|电台|传媒|工作室|出版社)"),
    Cue(rf"接了?一?个?((?:{_OF_A_NAME}){{2}})(?:{_OF_A_NAME}){{0,3}}的(?:活|单|项目)"),
    Cue(rf"(?:客户|甲方)[是：: ]?((?:{_OF_A_NAME}){{2,4}}){_ENDS_ZH}"),
)
# Outside a repository, what does these things is somebody.
ACTS_AS_A_PERSON = Cue(rf"""
({_NAME})(?:[ ](?:just[ ]|also[ ])?(?:said|told[ ]me|asked|texted|emailed|rang|phoned|from[ ](?:accounts|finance|sales|legal|work|next[ ]door)|lives|hates|loves|prefers|turns[ ]\d|is[ ](?:allergic|vegan|vegetarian|pregnant|getting[ ]married)|can't[ ]eat|doesn't[ ](?:eat|drink|like))\b
  |'s[ ](?:birthday|wedding|number|phone|address|school|teacher|wife|husband|mum|mom|dad|kids?)\b|[ ]?(?={_HAN}){_DOES_ZH})
""")
FULL_NAME = Cue(rf"[老小]({_HAN})[ ，,（(]*(?:全名|大名)?[是叫]?(\1(?:{_OF_A_NAME}){{1,2}}){_ENDS_ZH}")
A_NAME = Cue(rf"{_SURNAME}{_HAN}{{1,2}}|[老小阿]{_HAN}|({_HAN})\1|{_HAN}{{2}}[妈爸]")
A_FIRM = Cue(r"(?<=..)(?:有限)?(?:银行|公司|集团|科技|电台|传媒|工作室|出版社|项目|[ ](?:project|inc|ltd|corp)\.?)$")

PRONOUN = Cue(r"""
(?P<they>\b(?:they|their|them)\b|[他她]们|对方|(?<![\u4e00-\u9fff])那边) | (?P<she>\b(?:she|her|hers)\b|她) | (?P<he>\b(?:he|his|him)\b|(?<![其吉])他)
""")
# Somebody without a page, whom a later "she" may mean.
SOMEBODY = Cue(rf"""
\b(?:an?|the|my|our|this|that|some)[ ](?:\w+[ ])?(?:{_ROLE}|woman|man|guy|lady|girl|boy|kid|client|customer|nurse|plumber|driver|{_EN})\b | {_WORD}(?=[ ][a-z]+(?:s|ed)\b|[ ](?:is|was|has|will|came|left|got)\b|'s)
| \b(?:with|met|saw|from|and|ask|tell|call)[ ]{_WORD} | {_ROLE_ZH}|客户|师傅|老师|阿姨|[大小][哥姐]|姑娘|有个?人|[男女]的|老头|司机|老板
""")
THE_OWNER = Cue(r"^(?:\w+,?[ ])?(?:i|i'm|my|we|our)\b|^.{0,2}我|[帮给替]我")
THIS_PROJECT = Cue(r"\b(?:this|the)[ ](?:project|repo|repository|codebase)\b|(?:这个?|本)(?:项目|仓库)")
AFTER_A_REPOSITORY = Cue(r"[ ]?的?(?:project|repo|codebase|app\b|项目|仓库)")
ALIASES = Cue(r"(?m:^[-* _]*(?:aliases|also[ ]called|aka|别名|又叫)[*_ ]*[:：][*_ \[]*(?P<names>[^\n\]]{1,300}))")
REPORTS = Cue(r".{2,20}?(?:说|[ ](?:said|says|told[ ]me))")
A_LIST = Cue(r"、[^。？、]{1,30}、")
ANYTHING_ELSE = Cue(r"\b(?:else|next|help|other)\b|还有[什啥别其吗]|别的|其他|需要我?帮")
OPENS_WITH_A_PRONOUN = Cue(
    r"(?:(?:and|but|also|oh|btw|remember(?:[ ]that)?|对了|还有|记住|另外)[ ,:]*)?(?:(?:she|he|her|his|they|their)\b|[他她])"
)
NOBODY = Cue(
    r"(?:the[ ])?(?:owner|user|agent|assistant|me|myself|none|general|n/a)|主人|用户|助手|自己|我自己|本人|其他|[他她]们"
)
