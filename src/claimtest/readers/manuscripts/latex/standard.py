r"""What the commands of LaTeX and its common packages print.

Each entry gives names, their arguments (a letter each, see `MacroParameter`), and what they stand for.
Commands that start with `\@@` are the few that are left after expansion.
"""

from claimtest.readers.manuscripts.latex.macros import MacroParameter, TexMacro
from claimtest.readers.manuscripts.latex.tokens import template

_Entries = list[tuple[str, str, str]]


def _heading(name: str, below: str) -> tuple[str, str, str]:
    step = rf"\refstepcounter{{{name}}}\setcounter{{{below}}}{{0}}"
    return name, "som", rf"\IfBooleanF{{#1}}{{{step}}}\@@heading{{#3}}"


# Authors redefine these to change their looks, with TeX that we cannot follow. Their meaning stays ours.
STRUCTURE: _Entries = [
    _heading("chapter", "section"),
    _heading("section", "subsection"),
    _heading("subsection", "subsubsection"),
    _heading("subsubsection", "paragraph"),
    ("paragraph subparagraph", "som", r"\par #3\par"),
    ("abstract", "", r"\@@heading{Abstract}"),
    ("endabstract", "", r"\@@heading{}"),
    ("appendix appendices", "", r"\@@appendix"),
    ("item", "o", r"\par #1 "),
    ("footnote tablefootnote", "om", r"\@@footnote{#2}"),
    ("footnotetext", "om", r"\@@aside{#2}"),
    ("footnotemark", "o", r"\IfValueTF{#1}{\textsuperscript{#1}}{\@@footnote{}}"),
    ("label", "om", r"\@@label{#2}{\@currentlabel}{\@currentkind}"),
    ("ref subref vref", "sm", r"\@@ref{#2}{}"),
    ("cref Cref autoref Autoref", "sm", r"\@@ref{#2}{named}"),
    ("crefrange Crefrange", "mm", r"\@@ref{#1}{named} to \@@ref{#2}{}"),
    ("eqref", "m", "(?)"),
    ("pageref nameref", "sm", "?"),
    (
        "cite citep citet citealp citealt citeauthor citeyear citeyearpar Citet Citep",
        "soom",
        r"\@@citation{#4}",
    ),
    (
        "newcite citeposs shortcite parencite textcite autocite supercite footcite fullcite",
        "soom",
        r"\@@citation{#4}",
    ),
    ("table table* sidewaystable sidewaystable* margintable SCtable", "o", r"\def\@captype{table}"),
    ("figure figure* sidewaysfigure sidewaysfigure* marginfigure SCfigure", "o", r"\def\@captype{figure}"),
    ("wraptable", "omom", r"\def\@captype{table}"),
    ("wrapfigure", "omom", r"\def\@captype{figure}"),
    ("captionof", "smom", r"\def\@captype{#2}\IfBooleanTF{#1}{\caption*}{\caption}{#4}"),
    ("subcaption", "som", r"\@@caption{sub}{}{#3}"),
    ("subfloat", "oom", r"\begin{@box}\def\@captype{sub}\IfValueT{#1}{\subcaption{#1}}#3\end{@box}"),
    ("subcaptionbox", "somoom", r"\subfloat[{#3}]{#6}"),
    ("floatconts", "mmm", r"#2\label{#1}#3"),
    ("ttabbox capbtabbox", "ooomm", r"\begin{@box}\def\@captype{table}#4#5\end{@box}"),
    # `\@begin@name` opens an environment where the command `\name` does something else.
    ("@begin@subtable @begin@subfigure", "ooom", r"\def\@captype{sub}"),
    ("subtable subfigure", "", r"\subfloat"),
    ("@begin@minipage varwidth boxedminipage", "ooom", ""),
    ("minipage", "", r"\begin{minipage}"),
    ("endminipage", "", r"\end{minipage}"),
    ("@begin@adjustbox", "m", ""),
    ("adjustbox", "mm", "{#2}"),
    ("@begin@tabular array", "om", "{#2}"),
    ("tabular", "", r"\begin{tabular}"),
    ("endtabular", "", r"\end{tabular}"),
    ("@begin@tabularx tabular* tabulary", "mom", "{#3}"),
    ("tabularx", "", r"\begin{tabularx}"),
    ("endtabularx", "", r"\end{tabularx}"),
    ("tabu", "bm", "{#2}"),
    ("NiceTabular", "omo", "{#2}"),
    ("longtable longtable*", "om", r"{#2}\def\@captype{table}\refstepcounter{table}\ContinuedFloat"),
    ("xltabular", "omm", r"\longtable{#3}"),
    ("longtabu", "bm", r"\longtable{#2}"),
    ("ContinuedFloat", "s", r"\def\@continued{}"),
    ("\\ tabularnewline", "so", r"\@@newrow"),
    ("cr crcr", "", r"\@@newrow"),
    ("multicolumn", "mmm", r"\@@multicolumn{#1}{#2}{#3}"),
    ("multirow", "omomom", r"\@@multirow{#2}{#6}"),
    ("multirowcell multirowthead", "moom", r"\@@multirow{#1}{#4}"),
    ("hline", "", r"\@@rule{}"),
    ("hrule", "r", r"\@@hrule"),
    ("toprule midrule bottomrule botrule colrule hdashline", "o", r"\@@rule{}"),
    ("Xhline hlineB hhline", "m", r"\@@rule{}"),
    ("specialrule", "mmm", r"\@@rule{}"),
    ("cline", "m", r"\@@rule{#1}"),
    ("cdashline", "mo", r"\@@rule{#1}"),
    ("Xcline clineB", "mm", r"\@@rule{#1}"),
    ("cmidrule", "opm", r"\@@rule{#3}"),
    ("addlinespace", "o", r"\@@gap"),
    ("noalign", "m", r"\@@noalign{#1}"),
    ("rowfont rowstyle setrow", "om", r"\@@rowfont{#2}"),
    ("currentrowstyle rowmac clearrow maketitle relax protect ignorespaces unskip arraybackslash", "", ""),
    ("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge", "", ""),
    ("onedot", "", r".\xspace"),
    ("xspace", "", r"\@@xspace"),
    ("bf", "", r"\normalfont\bfseries\@@mathbold"),
    ("textbf", "m", r"{\@@text\bfseries #1}"),
]

# For these, the authors' own definition wins.
TEXT: _Entries = [
    ("mathbf bm boldsymbol mathbfit symbf", "m", r"{\@@math\@@mathbold #1}"),
    ("pmb", "m", r"{\bfseries\@@mathbold #1}"),
    ("fontseries", "m", r"\@@series{#1}"),
    ("mathversion", "m", r"\@@version{#1}"),
    ("textit textsl emph", "m", r"{\@@text\itshape #1}"),
    ("mathit", "m", r"{\itshape #1}"),
    ("it em sl", "", r"\itshape"),
    ("rm sf tt sc", "", r"\normalfont"),
    ("textnormal", "m", r"{\@@text\normalfont #1}"),
    ("textmd", "m", r"{\@@text\mdseries #1}"),
    ("textup", "m", r"{\@@text\upshape #1}"),
    ("text textrm textsf texttt textsc mbox fbox url path nolinkurl centerline", "m", r"{\@@text #1}"),
    ("hbox vbox vtop", "bm", r"{\@@text #2}"),
    ("mathrm mathsf mathtt mathcal mathbb mathbbm mathds mathscr mathfrak mathnormal boxed", "m", "{#1}"),
    ("mathop mathbin mathrel mathord mathclap mathllap mathrlap rlap llap clap", "m", "{#1}"),
    (
        "Tilde Hat Bar overline widehat widetilde underbrace overbrace MakeUppercase MakeLowercase uppercase",
        "m",
        "{#1}",
    ),
    ("operatorname", "sm", "{#2}"),
    ("underline uline ul uuline underbar dashuline dotuline", "m", r"{\@@underline #1}"),
    ("sout st xout cancel bcancel xcancel", "m", r"{\@@struck #1}"),
    ("ensuremath", "m", r"{\@@math #1}"),
    ("textsuperscript tnote", "m", r"^{\@@text #1}"),
    ("textsubscript", "m", r"_{\@@text #1}"),
    ("( ) [ ] math endmath", "", "$"),
    ("frac dfrac tfrac nicefrac sfrac", "mm", "{#1}⁄{#2}"),
    ("sqrt", "om", "√{#2}"),
    ("overset underset stackrel", "mm", "{#2}"),
    ("enquote", "sm", "“{#2}”"),
    ("color", "om", r"\@@colour{#2}"),
    ("textcolor", "omm", r"{\@@colour{#2}#3}"),
    ("colorbox", "omm", r"{\@@text\@@shade{#2}#3}"),
    ("fcolorbox", "ommm", r"{\@@text\@@shade{#3}#4}"),
    ("hl", "m", r"{\@@shade{yellow}#1}"),
    ("cellcolor", "om", r"\@@cellshade{#2}"),
    ("rowcolor", "omoo", r"\@@rowshade{#2}"),
    ("columncolor", "omoo", r"\@@shade{#2}"),
    ("resizebox", "smmm", r"{\@@text #4}"),
    ("scalebox", "mom", r"{\@@text #3}"),
    ("rotatebox", "omm", r"{\@@text #3}"),
    ("raisebox", "moom", r"{\@@text #4}"),
    ("makebox framebox", "poom", r"{\@@text #4}"),
    ("parbox pbox", "ooomm", r"\begin{@box}\@@text #5\end{@box}"),
    ("makecell thead shortstack Centerstack Longstack", "som", r"{\@@text #3}"),
    ("diagbox backslashbox slashbox", "omm", r"#2 \textbackslash\ #3"),
    ("href hyperlink hypertarget foreignlanguage contour", "omm", "{#3}"),
    ("smash rothead hyperref gls Gls glspl ac acs acp acrshort", "om", "{#2}"),
    ("texorpdfstring @firstoftwo", "mm", "#1"),
    ("@secondoftwo", "mm", "#2"),
    ("AtBeginDocument @firstofone unexpanded detokenize", "m", "#1"),
    ("twocolumn", "o", "#1"),
    ("tbl", "mm", r"\caption{#1}#2"),
    ("num tablenum", "om", r"\@@number{#1}{#2}"),
    ("np numprint", "om", r"\@@number{detect-weight,#1}{#2}"),
    ("SI qty", "omom", r"\@@number{#1}{#2}\,{#4}"),
    ("SIrange qtyrange", "ommm", r"\@@number{#1}{#2} to \@@number{#1}{#3}\,{#4}"),
    ("numrange", "omm", r"\@@number{#1}{#2} to \@@number{#1}{#3}"),
    ("si unit", "om", "{#2}"),
    ("ang", "om", r"\@@number{#1}{#2}°"),
    ("sisetup", "m", r"\@@sisetup{#1}"),
    ("nprounddigits", "m", r"\@@sisetup{round-mode=places,round-precision=#1}"),
    ("npnoround", "", r"\@@sisetup{round-mode=none}"),
    ("symbol", "m", r"\char#1 "),
    ("ding", "m", r"\@@ding{#1}"),
    ("includegraphics includesvg includepdf includestandalone epsfig epsfbox", "soom", r"\@@picture"),
    ("pgfmathsetmacro pgfmathtruncatemacro FPeval", "mm", r"\def#1{\@@computed}"),
    ("newfontfamily newfontface", "momo", r"\def#1{}"),
    ("newline linebreak", "o", r"\@@newline"),
    ("hspace", "sm", r"\@@widespace"),
    ("hskip kern mkern mskip", "d", r"\,"),
    ("hfill quad qquad", "", r"\@@widespace"),
    ("hfil hss enspace enskip space nobreakspace : ; >", "", r"\,"),
    ("@currentlabel", "", "?"),
]

# These print nothing. The key gives their arguments.
SILENT = {
    "": """centering raggedright raggedleft Centering RaggedRight RaggedLeft noindent indent strut mathstrut
        smallskip medskip bigskip vfill vfil newpage clearpage cleardoublepage onecolumn FloatBarrier null
        selectfont rmfamily sffamily ttfamily scshape displaystyle textstyle scriptstyle scriptscriptstyle
        limits nolimits nonumber notag big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle
        makeatletter makeatother long outer protected leavevmode allowbreak nobreak sloppy frenchspacing
        morecmidrules tableofcontents listoftables listoffigures printbibliography phantomsection hrulefill
        dotfill vline cal showrowcolors hiderowcolors qed NoValue @currentkind @captype empty @empty ! / - @""",
    "o": "pagebreak nopagebreak bigstrut threeparttable tablenotes itemize enumerate description proof algorithm",
    "m": """phantom hphantom vphantom bibliography bibliographystyle pagestyle thispagestyle graphicspath
        hypersetup usetikzlibrary tikzset pgfplotsset pgfmathparse lstset linespread fontfamily fontshape
        tcbset extracolsep theoremstyle index date thanks keywords email multicols spacing turn rotate typeout
        npdecimalsign npthousandsep @gobble addvspace selectlanguage urlstyle geometry robustify nocite
        setstretch icmltitle icmltitlerunning icmlkeywords printAffiliationsAndNotice aistatstitle aistatsauthor""",
    "om": """title author affiliation address institute todo marginpar arrayrulecolor doublerulesepcolor
        setlist lstinputlisting""",
    "r": "vrule",
    "sm": "vspace enlargethispage",
    "mm": "setlength addtolength settowidth fontsize markboth adjustwidth colorlet @gobbletwo",
    "omm": "rule AtBeginEnvironment icmlaffiliation icmlcorrespondingauthor icmlsetsymbol algrenewcommand",
    "mmm": "addcontentsline crefname Crefname",
    "ommm": "definecolor rowcolors",
    "smomo": "newtheorem",
    "omoom": "newtcolorbox renewtcolorbox newtcbox newtcblisting",
    "d": """vskip tabcolsep arraycolsep arrayrulewidth extrarowheight aboverulesep belowrulesep baselineskip
        parindent parskip itemsep fboxsep looseness penalty hsize textwidth linewidth columnwidth""",
}


def standard_macros() -> dict[str, TexMacro]:
    silent = [(names, arguments, "") for arguments, names in SILENT.items()]
    return {
        "\\" + name: TexMacro(tuple(map(MacroParameter, arguments)), template(body))
        for names, arguments, body in (*silent, *TEXT, *STRUCTURE)
        for name in names.split()
    }
