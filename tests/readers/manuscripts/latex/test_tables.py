import pytest
from pydantic import TypeAdapter

from claimtest.readers.manuscripts import Manuscript

GRID = r"\begin{tabular}{lc} M & Acc \\ \hline x & 1.5 \end{tabular}"


def table(content=GRID, caption="Scores", label="t"):
    return (
        rf"\begin{{table}}[h]\centering {content}\caption{{{caption}}}\label{{{label}}}\end{{table}}" + "\n"
    )


def texts(cells):
    return {name: cell.text for name, cell in cells.items()}


def test_spans_make_the_header_tree_and_the_row_labels(cells):
    found = cells(
        r"""\toprule \multirow{2}{*}{Data} & \multirow{2}{*}[-2pt]{Net} & \multicolumn{2}{c}{Top $k$} \\
        \cmidrule(lr){3-4} & & 1 & 5 \\[2pt] \midrule
        \multirow{2}{*}{\rotatebox{90}{A}} & R\&D~\cite{x} & 1.1 & 1.2 \\ & Ours$^\dagger$ & 1.3 & 1.4 \\ \midrule
        & R\&D & 2.1 & 2.2 \\ \multirow{-2}{*}{B} & \cite{lee20} & 2.3 & 2.4 \\ \bottomrule""",
        "ll*{2}{c}",
    )
    assert texts(found) == {
        **{"a_r_d.top_k_1": "1.1", "a_r_d.top_k_5": "1.2"},
        **{"a_ours_dagger.top_k_1": "1.3", "a_ours_dagger.top_k_5": "1.4"},
        **{
            "b_r_d.top_k_1": "2.1",
            "b_r_d.top_k_5": "2.2",
            "b_lee20.top_k_1": "2.3",
            "b_lee20.top_k_5": "2.4",
        },
    }


@pytest.mark.parametrize(
    ("columns", "row", "text"),
    [("lr@{.}l", "76 & 3", "76.3"), (r"lr@{$\,\pm\,$}l", "76.3 & 0.4", "76.3 ± 0.4")],
)
def test_a_number_that_is_set_in_two_columns_is_one_cell(cells, columns, row, text):
    assert texts(cells(rf"M & \multicolumn{{2}}{{c}}{{Acc}} \\ \hline x & {row}", columns)) == {"x.acc": text}


def test_a_rule_of_the_authors_own_making_is_a_rule(cells):
    thick = r"\def\thick#1{\noalign{\ifnum0=`}\fi\hrule height #1 \futurelet\reserved@a\@xhline}"
    rows = r"N & 1 & 7 \\ \thick{2pt} x & \vrule height 2ex width 0pt 3 & 4 \\ y & 5 & 6"
    assert texts(cells(rows, preamble=thick)) == {"x._1": "3", "x._7": "4", "y._1": "5", "y._7": "6"}


def test_a_hidden_column_is_not_read(cells):
    hidden = r"\newcolumntype{H}{>{\setbox0=\hbox\bgroup}c<{\egroup}@{}}"
    assert texts(cells(r"M & Old & New \\ \hline x & 1 & 2", "lHc", hidden)) == {"x.new": "2"}


def test_rows_may_come_from_a_macro_or_a_file_and_have_a_font(cells):
    found = cells(
        r"M & A & B \\ \hline \row{x}{1} \input{rows} \rowfont{\bfseries} z & 5 & 6",
        preamble=r"\newcommand{\row}[2]{#1 & #2 & 2 \\}",
        files={"rows.tex": "% made by a script\ny & 3 & 4 \\\\\n"},
    )
    assert texts(found) == {"x.a": "1", "x.b": "2", "y.a": "3", "y.b": "4", "z.a": "5", "z.b": "6"}
    assert (str(found["y.b"].place), str(found["x.b"].place)) == ("rows.tex:2", "main.tex:3")
    assert [name for name, cell in found.items() if cell.values[0].bold] == ["z.a", "z.b"]


@pytest.mark.parametrize(
    "content",
    [
        rf"\resizebox{{\linewidth}}{{!}}{{{GRID}}}",
        rf"\begin{{adjustbox}}{{max width=\textwidth}}{GRID}\end{{adjustbox}}",
        rf"\begin{{threeparttable}}{GRID}\begin{{tablenotes}}\item[a] 3 runs\end{{tablenotes}}\end{{threeparttable}}",
        r"\begin{tabularx}{\textwidth}{Xc} M & Acc \\ \hline x & 1.5 \end{tabularx}",
        r"\begin{tabular*}{9cm}{@{\extracolsep{\fill}}lc} M & Acc \\ \hline x & 1.5 \end{tabular*}",
        r"\begin{scores}{Acc} x & 1.5 \\ \end{scores}",
        r"$\begin{array}{lc} M & Acc \\ \hline x & 1.5 \end{array}$",
        rf"\begin{{tabular}}{{c}}{GRID}\end{{tabular}}",
    ],
)
def test_a_tabular_is_found_in_whatever_wraps_it(read, content):
    scores = r"\newenvironment{scores}[1]{\begin{tabular}{lc} M & #1 \\ \hline}{\end{tabular}}"
    (found,) = read(table(content), scores).tables
    assert (found.key, found.caption) == ("1", "Scores")
    assert [(row.name, column.name, cell.text) for row, column, cell in found.data()] == [("x", "acc", "1.5")]


def test_a_longtable_has_its_head_once(read):
    (found,) = read(r"""\begin{longtable}{lc} \caption{Long}\label{l} \\ M & Acc \\ \hline \endfirsthead
        \caption[]{Continued} \\ M & Acc \\ \endhead \multicolumn{2}{r}{Turn over} \\ \endfoot \hline \endlastfoot
        x & 1 \\ y & 2 \\ \end{longtable}""").tables
    assert (found.number, found.caption, [row.name for row in found.rows]) == ("1", "Long", ["x", "y"])


def test_each_tabular_of_a_float_gets_its_own_caption(read):
    paper = read(rf"""
        \begin{{table}}\caption{{Both}}
          \begin{{subtable}}{{.5\linewidth}}\caption{{Left}}{GRID}\end{{subtable}}
          \subfloat[Right\label{{right}}]{{{GRID}}}\end{{table}}
        \begin{{table}}\begin{{minipage}}{{4cm}}{GRID}\caption{{Below}}\end{{minipage}}
          \begin{{minipage}}{{4cm}}\caption{{Above}}{GRID}\end{{minipage}}\end{{table}}
        \begin{{table}}\caption{{Two}}{GRID}{GRID}\caption{{One}}{GRID}\end{{table}}
        \begin{{figure}}\includegraphics{{a}}\caption{{Plot}}{GRID}\captionof{{table}}{{Beside}}\end{{figure}}
        See \cref{{right}}. {GRID}""")
    assert [(found.key, found.caption, found.subcaption) for found in paper.tables] == [
        *(("1a", "Both", "Left"), ("1b", "Both", "Right"), ("2", "Below", ""), ("3", "Above", "")),
        *(("4a", "Two", ""), ("4b", "Two", ""), ("5", "One", ""), ("6", "Beside", ""), ("a", "", "")),
    ]
    assert [(s.text, s.tables) for s in paper.sentences if s.tables] == [("See Table 1b.", ("1",))]


@pytest.mark.parametrize(
    ("between", "document_class", "numbers"),
    [
        (r"\appendix\section{More}", "article", ["1", "2"]),
        (r"\appendix\counterwithin{table}{section}\section{More}\section{Yet}", "article", ["1", "B.1"]),
        (r"\setcounter{table}{0}\renewcommand{\thetable}{S\arabic{table}}", "article", ["1", "S1"]),
        (r"\begin{table}\caption*{Not counted}\end{table}", "IEEEtran", ["I", "II"]),
        (
            rf"\iffalse {table()} \fi \begin{{comment}} {table()} \end{{comment}} % {table()}",
            "article",
            ["1", "2"],
        ),
        (r"\begin{longtable}{c}a\end{longtable}", "article", ["1", "3"]),
    ],
)
def test_tables_are_numbered_as_latex_numbers_them(read, between, document_class, numbers):
    paper = read(rf"See \ref{{b}}. {table()} {between} {table(label='b')}", document_class=document_class)
    assert [found.number for found in paper.tables] == numbers
    assert [(s.text, s.tables) for s in paper.sentences if s.tables] == [
        (f"See {numbers[1]}.", (numbers[1],))
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (r"\includegraphics[width=5cm]{table.png}", "it is a picture"),
        (r"\input{gone}", "its input `gone` is missing"),
        (r"\begin{tabular}{lc} M & A \\ \input{gone} \end{tabular}", "its input `gone` is missing"),
        (
            r"\begin{tabular}{lc} M & A \\ x & 1 & 2 \end{tabular}",
            "line 3 has more cells than there are columns",
        ),
        (
            r"\begin{tabular}{lc} M & {A \\ x & 1 \end{tabular}",
            "a brace or an environment in it is never closed",
        ),
        (
            r"\begin{tabular}{lc} M & A \\ x & \res{1}{2} \end{tabular}",
            "commands that are not known: `\\res`",
        ),
        (r"\pgfplotstabletypeset{a.csv}", "which only TeX can run"),
        (r"\begin{tblr}{lc} M & A \\ x & 1 \end{tblr}", "`tblr`, which is not supported"),
        ("To come.", "no tabular was found with its caption"),
    ],
)
def test_a_table_that_cannot_be_read_is_listed_and_the_next_is_read(read, content, cause):
    paper = read(table(content) + table())
    assert [(unread.number, unread.cause.endswith(cause)) for unread in paper.unread] == [("1", True)]
    assert [found.number for found in paper.tables] == ["2"]


def test_sentences_have_their_line_section_and_tables(read):
    paper = read(
        "\\begin{abstract}\\net reaches $41.0\\%$.\\end{abstract}\n\\section{Results}\\label{s}\n"
        "As \\citet{a} say, it gains\n$2\\times10^{-3}$ (\\autoref{t}). % Or not.\n"
        "\\begin{equation} a = 1. \\end{equation}Their Table 1 differs in \\S\\ref{s}.\n\n"
        + table(caption="Ours wins."),
        r"\newcommand{\net}{OurNet\xspace}\title{No sentence}",
    )
    assert {(s.text, s.place.line, s.section, s.tables, s.caption_of) for s in paper.sentences} == {
        ("OurNet reaches 41.0%.", 3, "Abstract", (), None),
        ("As [ref] say, it gains 2×10^-3 (Table 1).", 5, "Results", ("1",), None),
        ("Their Table 1 differs in §1.", 7, "Results", (), None),
        ("Ours wins.", 9, "Results", (), "1"),
    }


def test_a_style_file_gives_its_macros_and_cannot_change_what_a_caption_is(cells):
    style = r"\def\caption{\@dblarg\x}\newcommand{\best}[1]{\textbf{#1}}\newcolumntype{B}{>{\itshape}c}\loop"
    found = cells(r"M & A \\ \hline x & \best{1.5}", "lB", r"\usepackage{ours}", {"ours.sty": style})
    assert [(value.bold, value.italic) for value in found["x.a"].values] == [(True, True)]


def test_a_manuscript_goes_to_json_and_back(read):
    paper = read(
        r"See \ref{t}. \input{gone}" + table(GRID.replace("1.5", r"$1.5^{*}$ [1.2, 1.9]")) + table("?")
    )
    adapter = TypeAdapter(Manuscript)
    assert paper.tables[0].cells[-1].values[0].interval and paper.unread and paper.absent
    assert adapter.validate_json(adapter.dump_json(paper)) == paper


def test_the_definition_of_a_box_does_not_count_as_a_table(read):
    table = r"\begin{table}\caption{A}\begin{tabular}{lc}M & A\\ x & 1.5\end{tabular}\end{table}"
    assert read(table, r"\newtcolorbox{prompt}[1][]{before=\refstepcounter{table}}").tables[0].number == "1"


def test_an_undecided_condition_in_a_label_is_not_decided_again(read):
    preamble = r"\def\thesection{\ifcase\value{section}\or A\or B\fi}"
    paper = read(r"\section{One}\label{a} Kept. \iftrue Shown. \else Hidden. \fi", preamble)
    assert [sentence.text for sentence in paper.sentences] == ["Kept.", "Shown."]


def test_a_caption_format_puts_its_letters_before_the_number(read):
    own, usual = r"\captionsetup{labelformat=extra}", r"\captionsetup[table]{labelformat=simple}"
    of_figures = r"\captionsetup[figure]{labelformat=extra}"
    body = of_figures + table(GRID) + own + table(GRID) + usual + table(GRID)
    paper = read(body, r"\DeclareCaptionLabelFormat{extra}{#1~S#2}")
    assert [found.number for found in paper.tables] == ["1", "S2", "3"]


def test_a_font_of_the_authors_prints_nothing(cells):
    found = cells(r"M & A \\ \hline {\wide x} & {\wide 1.5}", preamble=r"\newfontfamily\wide[Scale=2]{Serif}")
    assert found["x.a"].values[0].number.value == 1.5
