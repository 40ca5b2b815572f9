"""The English phrases by which reviewers object, doubt, praise, summarise and give their score."""

import re


def any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)


_FAULT = (
    r"(?:concern|weakness|worry|complaint|issue|drawback|reservation|criticism|objection|flaw|shortcoming)s?"
)
_FAULTY = (
    r"wrong|incorrect|missing|flawed|unfair|insufficient|weak|limited|incremental|marginal|trivial|vague|strange"
    r"|odd|minimal|restrictive|arbitrary|inconsistent|inadequate|undefined|unjustified|unsupported"
    r"|unrealistic|problematic|lacking"
)
_DONE = (
    r"clear|convinc\w+|sure|obvious|explained|discussed|justified|defined|compared|cited|reported|motivated"
    r"|evaluated|supported|enough|sufficient|surprising|novel|new|fair|given|provided|mentioned|described"
    r"|explored|tested|shown|studied|addressed|specified|stated|validated|verified"
    r"|original|impressive|strong|realistic|applicable|significant"
)

# Phrases that reviewers use to object to a paper, and hardly ever when they summarise it.
OBJECTION = any_of(
    rf"(?:my|main|major|minor|biggest|primary|one|another|only|serious|significant) (?:\w+ )?{_FAULT}",
    r"(?:an?|one|only) (?:minor|small) (?:comment|point|suggestion|question)|an? (?:pity|shame)",
    r"unclear|unconvinc\w+|confus(?:ed|ing\w*)|questionable|overstate\w*|overclaim\w*|misleading|poorly written",
    rf"(?:not|less|neither|\w+n['’]t) (?:[\w-]+[ -]){{0,2}}(?:{_DONE})",
    r"(?:authors?|paper|they|it|this|you) (?:\w+ )?(?:should|needs? to|must|fails? to"
    r"|ought to)(?! be of| be interesting)",
    r"(?:authors?|paper|you) (?:also )?(?:could|might|may want|did not|didn.t|never|lacks?|misse[sd]|ignores?"
    r"|omits?|neglects?)",
    r"should (?:also |not )?(?:be(?! of| interesting| useful| encouraged)|have|include|see|compared?)|needs to be"
    r"|please|typos?|misspel\w+",
    r"I (?:\w+ ){0,2}(?:suggest|recommend|doubt|wonder\w*|worry|disagree|miss\w*|encourage|urge|expect\w*|wish)",
    r"I (?:do not|don.t|did not|didn.t|cannot|can.t|could not|couldn.t|am not|fail to)",
    r"I(?: would|['’]d) (?:\w+ )?(?:like|love|have|want|prefer|recommend|suggest|be interested)",
    r"I(?: am|['’]m| was) (?:\w+ ){0,2}(?:concerned|curious)",
    r"would (?:\w+ )?(?:benefit|strengthen|improve|help)",
    r"(?:could|can|may) (?:benefit from|be (?:improved|strengthened))",
    r"(?:would|could|might|may) (?:\w+ )?be(?:en)? (?:\w+ )?(?:good|nice|better|great|helpful|useful|interesting"
    r"|important|stronger|clearer|more \w+|worth)",
    rf"(?:is|are|seems?|looks?|appears?|remains?) (?:\w+ ){{0,3}}(?:{_FAULTY})",
    r"(?:hard|difficult|unable|trouble|not easy) to "
    r"(?:follow|read|understand|parse|believe|judge|assess|tell|see|say|verify|know)",
    r"(?:have|has|are) (?:\w+ ){0,2}(?:concerns|weaknesses|reservations|doubts)|(?:main|major) problem with",
    r"too (?:strong|simple|minor|modest|trivial|narrow|dense)|overly|unrealistic|poor job|is poor|flaws?",
    r"(?:limited|little|lacks?|lack of) (?:novelty|comparisons?)|makes me wonder|(?:may|might) make sense|^consider",
    r"(?:they|authors) (?:do not|don.t) compare|needs (?:\w+ )?more|negatives are",
    r"reject\w* (?:\w+ ){0,2}(?:as|because|since|due to)",
    r"no (?:\w+ )?(?:comparisons?|baselines?|ablations?|error bars|evidence|justification|discussion|novelty|analysis)",
    r"(?:very|rather|too|quite) (?:weak|limited|little|restricted)|(?:gramma\w+|spelling) (?:errors|mistakes)",
    r"(?:needs|requires) (?:\w+ )?(?:improvement|revision|polish\w*|work)",
    r"(?:comparisons?|experiments?) (?:\w+ ){0,4}(?:needed|necessary)",
)
# Phrases that have the words of an objection, and are none.
HARMLESS = any_of(
    r"I (?:do not|don.t) (?:have (?:any )?(?:\w+ ){0,2}(?:concerns|comments|complaints|to say)"
    r"|have any(?: major \w+)?|know of any (?:other|prior|previous))",
    r"I (?:do not|don.t|did not|didn.t) (?:see|find|notice) any (?:major |serious |technical |obvious )?"
    r"(?:issue|problem|flaw|error|mistake)s?(?=[.,]|$)",
    r"I(?: would|['’]d) like to thank|I am not (?:\w+ )?(?:familiar|an expert)",
    r"(?:please )?correct me if I(?: am|['’]m) wrong",
    r"I (?:did not|didn.t) (?:\w+ )?(?:verify|check|have (?:\w+ )?time)|as far as I(?: am|['’]m) concerned",
    r"(?:no|only) (?:major|minor|serious) (?:concern|issue|flaw|weakness)e?s?",
)
# Words that find fault in a list of weaknesses, and that a summary uses of earlier work.
DOUBT = any_of(
    r"however|but|unfortunately|although|though|not(?! only)|no|never|cannot|\w+n['’]t|(?<!not )only|too|lack\w*",
    r"missing|limited|limits?|limiting|narrow|weak|fails?|wrong|incorrect|incremental|marginal|should|needs?",
)
TURN = re.compile(
    r"\W*(?:however|but|yet|unfortunately|that said|on the other hand|still|nevertheless)\b"
    r"(?!,? on (?:a|the) (?:positive|plus))",
    re.IGNORECASE,
)
PRAISE = any_of(
    r"well[- ](?:\w+ed|written|done)|(?:clearly|nicely) (?:written|organi[sz]ed|presented)"
    r"|easy to (?:follow|read|understand)",
    r"(?:is|are|seems?|looks?) (?:\w+ly |very |quite |pretty |overall |also |an? ){0,2}"
    r"(?:clear|sound|novel|solid|strong|interesting|good|high|original|nice|reasonable"
    r"|informative|important|encouraging|useful|helpful|extensive|noteworthy|sensible|fair"
    r"|comprehensive|neat|appealing|intriguing)",
    r"excellent|exceptional\w*|outstanding|exemplary|commendable|impressive|compelling|convincing|elegant",
    r"valuable|promising|thorough|strengths|(?:key|main|the) strength|a pleasure|congratulations",
    r"I (?:\w+ )?(?<!would )(?:like|enjoy|appreciate)e?d?|thanks?(?! to)|(?:of|great) interest|positive (?:side|note)",
    r"(?:strong|significant|novel|important|nice|good|solid|clear|interesting|useful|worthwhile) "
    r"(?:(?:\w+ )?contribution|originality|evidence|paper|read)|nice (?:addition|work)",
    r"I (?:find|found) (?:the|this) (?:paper|work|idea) (?:very )?interesting",
    r"(?:good|great|nice) job|(?:nice|strong|good) results|clever(?:ly)?|timely|insightful|(?:very|super) interesting",
    r"acknowledges?|(?:adequately|sufficiently|fully) (?:address|discuss)\w+",
)
NEGATED = re.compile(
    r"(?:\b(?:not|no|hardly|less|more|nor|neither|lacks?|without)|n['’]t)(?: [\w-]+){1,3}", re.IGNORECASE
)
COURTESY = re.compile(
    r"I (?:\w+ )?enjoyed reading|(?:I )?thank (?:you|the authors)|thanks for", re.IGNORECASE
)

_OPENER = (
    r"\W*(?:[\w ]{1,20}, |(?:to|in order to|(?:based|building) on|(?:motivated|inspired) by) [^,.?]{1,70}, "
    r"|(?:first|then|next|finally) )?"
)
_PAPER = (
    r"(?:(?:this|the) (?:proposed |current |present )?(?:papers?|work|submission|manuscript|study|method|approach)"
    r"|(?:the )?author(?:['’]?s['’]?)?|they|it),? (?:\w+ly |also |then |further |first |thus )?"
)
_PROPOSES = (
    r"propos|tackl|aim|seek|argu|finds? that|(?:try|tries|attempts?) to (?:tackle|solve|address|argue)"
)
# A sentence that tells what the paper does.
SUMMARY = re.compile(
    rf"{_OPENER}(?:in (?:this|the) (?:paper|work|submission|manuscript)\b"
    r"|(?:this|the) (?:paper|work) (?:first )?(?:gives|makes) (?:\w+ ){1,4}"
    r"(?:contribution|effort|(?:over)?view|summary)"
    rf"|{_PAPER}(?:{_PROPOSES}|present|introduc|develop|address|attempt|stud[iy]|describ|consider"
    r"|investigat|explor|extend|examin|focus|discuss|suggest|show|demonstrat|report|provid|formulat|build"
    r"|deriv|appl|target|achiev|improv|analy[sz]|evaluat|deals? with|talks? about|proves?\b|points? out"
    r"|is (?:motivated|focused|about)|(?:is|has (?:also )?been) shown)"
    r"|(?:extensive )?experiments (?:are|have been) conducted"
    r"|an? (?:[\w-]+ ){1,8}is (?:also |then )?proposed (?:to|for)\b"
    r"|(?:the|its) (?:\w+ ){0,2}(?:idea|contributions?|innovation) (?:of th\w+ \w+ )?(?:is|are)\b)",
    re.IGNORECASE,
)
# A sentence that gives the paper's answer to a problem which the summary has just described.
PROPOSAL = re.compile(rf"{_OPENER}(?:in this (?:paper|work)\b|{_PAPER}(?:{_PROPOSES}))", re.IGNORECASE)
# Words that show a sentence to be about the paper under review, and not about its field.
ABOUT_PAPER = any_of(
    r"papers?|submission|manuscript|authors?|proposed|(?:the|this|their) (?:method|approach|work)|novel\w*",
    r"experiment\w*|results?|evaluation|baselines?|contributions?|writing|proofs?|theorems?|section",
    r"table|figure|claims?",
)
# The reviewer's score or confidence, which is no concern even where it is low.
SCORE = any_of(
    r"I (?:\w+ |don.t ){0,4}(?:recommend\w*|vot\w+|lean\w*|rate|suggest|tend|inclined) (?:\w+ ){0,3}"
    r"(?:accept\w*|publishing|reject\w*(?! (?:\w+ ){0,2}(?:as|because|since|due to)\b))",
    r"I (?:would like to |\w+ ){0,2}(?:raise|increase|keep|maintain|change|update)d? (?:my|the) (?:score|rating|grade)",
    r"I (?:\w+ )?(?:suggest|like to see|support) (?:\w+ ){0,4}accept\w*|now acceptable",
    r"borderline (?:paper|submission)|tend towards? accept\w*",
    r"I (?:have )?read (?:the|your) (?:authors?\S* )?(?:response|rebuttal|repl(?:y|ies))",
    r"(?:I (?:do not|don.t) think (?:\w+ ){1,3})?(?:should|can|cannot) (?:not )?be (?:accepted|rejected|published)",
    r"(?:I am not \w+ (?:\w+ ){1,3})?my (?:\w+ )?(?:score|rating|grade|decision|recommendation)",
    r"acceptance threshold|(?:weak|strong) (?:accept|reject)",
    r"I (?:gave|give) (?:it|th\w+ \w+) an? \d+",
    r"(?<!not )(?<!n.t )(?<!not fully )(?:address(?:ed)?|answered) (?:\w+ ){0,2}my (?:\w+ )?(?:concerns?|questions)",
    r"my (?:\w+ )?(?:concerns|questions) (?:are|were|have been) (?:addressed|answered|resolved)",
    r"(?:low|high|my) confidence|I am not an expert|I am an? (?:\w+ )?researcher|I work (?:at|in|on)",
)
_RESPONSE = r"(?:the |your )?(?:authors?\S* )?(?:responses?|rebuttal|reply|feedback|revision|clarifications?)"
# A whole sentence about the reviewing, and not about the paper.
ON_REVIEWING = re.compile(
    rf"(?:[\w ]{{1,20}}[,:] )?(?:(?:I (?:am )?)?look(?:ing)? forward to {_RESPONSE}|good luck[\w ]*"
    r"|any \w+ would be (?:\w+ )?appreciated|I have no (?:\w+ )?(?:complaints|comments|concerns)"
    rf"|I am (?:satisfied|happy) with {_RESPONSE}|(?:score|rating) (?:updated|raised)"
    rf"|I (?:have )?read {_RESPONSE}(?: and (?:the other reviews|my \w+ is unchanged))?"
    rf"|(?:{_RESPONSE}|the authors) (?:has |have )?(?:address|answer|resolv|clarifi)\w+ "
    r"(?:(?:all|most) (?:of )?)?my (?:\w+ )?(?:concerns|comments|questions)"
    r"|I am in favou?r of accept\w+(?: th\w+ paper)?|(?:I think )?th\w+ paper deserves (?:to be )?(?:publi|accept)\w+"
    r"|this (?:\w+ )?is (?:outside|not) my (?:area|field)(?: of \w+)?"
    r"|I am not (?:\w+ )?familiar with th\w+ (?:area|field|literature|topic)"
    r"|I (?:did not|didn.t|have not) (?:\w+ly )?(?:check|verif)\w* (?:all )?the \w+(?: in detail| \w+ly)?)[.!]?",
    re.IGNORECASE,
)
# A line that only names the part of the paper which the next paragraphs are about.
PART_OF_PAPER = re.compile(
    r"writing|experiments|introduction|related work|methods?|methodology|theory|results|motivation",
    re.IGNORECASE,
)
_POINTS = (
    r"(?:question|concern|comment|remark|suggestion|issue|reservation|deficiencie|weaknesse|flaw|bug|detail)s"
)
# Words that leave open what the points are about, where "numerical issues" would not.
_GENERIC = (
    r"an?|the|these|my|some|few|several|many|couple|number|list|of|and|two|three|four|five|\d|only|also|still|just"
    r"|minor|major|main|key|small|more|other|further|additional|following|specific|general|detailed|remaining"
)
# A sentence that announces concerns, and states none.
ANNOUNCEMENT = re.compile(
    r"\W*(?:[\w ]{1,30}, )?(?:(?:I|we) (?:\w+ ){0,2}(?:have|had|list|(?:think|believe) (?:that )?there are)"
    r"|(?:here|below|the following) (?:is|are)|there (?:are|remain)|(?:please )?find"
    r"|my|a (?:few|couple of)|some|several|detailed"
    rf"|th\w+ (?:reviewer|paper) has) (?:(?:{_GENERIC}|{_POINTS}),?[ /]){{0,6}}{_POINTS}"
    r"(?:/\w+|,? and \w+| are| as follows| follow| in the following| (?:\w+ )?below| \(see \w+\)"
    r"| the following| for (?:the authors|improvement)"
    r"| (?:found )?(?:in|about|on|with|regarding) (?:this|the) (?:paper|work|study|submission)"
    r"| (?:that|which) (?:need to|should|must) be (?:addressed|clarified|fixed)(?: before [\w ]{1,30})?"
    r"|(?: that|, so| which) I(?: would like|['’]d like| hope) (?:the authors|you) [\w ]{0,60})*[.:]?"
    rf"|(?:here|below|the following) (?:is|are) [^.:]{{0,60}}\blist of [^.:]{{0,60}}:",
    re.IGNORECASE,
)
# A sentence that points ahead to a list, though it ends in a full stop.
POINTS_AHEAD = any_of(
    rf"as follows\.$|(?:two|three|four|five|\d|several|few) (?:\w+ )?(?:{_POINTS}|points|reasons|claims)"
)
# A clause in which a sentence of summary tells the paper's own argument.
CLAUSE = any_of("that|which|where|whether|if|when")
OBLIGATION = any_of("should|must")
CONTRAST = any_of("but|however|yet|(?:al)?though|while|unfortunately")
# A review form's instructions to the reviewer.
INSTRUCTION = any_of("(?:in|writing) your review|rubric")
# The start of a paragraph that carries on the thought of the one before.
CONTINUATION = re.compile(
    r"(?:For (?:example|instance)|Specifically|In particular|In other words|That is|Therefore|Thus|Hence|If so"
    r"|This (?:means|suggests|implies|leads|makes)|See |Indeed|Otherwise|Even if|In (?:this|that) case"
    r"|Am I missing|e\.g|i\.e)\b"
)
