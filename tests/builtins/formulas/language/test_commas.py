import pytest

from claimtest.builtins.formulas import decide, validate


@pytest.mark.parametrize(
    ("values", "reported", "advice"),
    [
        ("[1,200, 1,400]", "1300", "write `1200` or `1.200` for one, or `1, 200` for two"),
        ("[76,3, 75,9]", "76.1", "write `76.3` for one, or `76, 3` for two"),
        ("[76,3%, 75,9%]", "76.1", "`76,3`"),
        ("[980.1, 1,200.5]", "1090.3", "write `1200.5` for one"),
        ("[-0,5, 2]", "0.75", "`0,5`"),
        ("[76,3,75,9]", "'76,1'", "`76,3`"),
        ("[1,050,1,000]", "1025", "`1,050`"),
    ],
)
def test_a_list_of_values_that_may_be_split_inside_its_numbers_is_refused(
    arguments, values, reported, advice
):
    (fault,) = validate(
        "arithmetic", arguments(f"values: {{a: {values}}}, formula: mean(a), reported: {reported}")
    )
    assert fault.path == ("values", "a")
    assert advice in fault.message


@pytest.mark.parametrize(
    ("values", "mean"),
    [
        ("[1, 200, 1, 400]", "150.5"),
        ("['1,200', '1,400']", "1300"),
        ("['76,3', '75,9']", "76.1"),
        ("[1,2,-3,8]", "2.0"),
        ("[1.5,2.5, 3.5]", "2.5"),
    ],
)
def test_a_list_with_one_reading_is_read(arguments, values, mean):
    given = arguments(f"values: {{a: {values}}}, exact: [a], formula: mean(a), reported: {mean}")
    assert decide("arithmetic", given, seed=0)["verdict"] == "supported"


@pytest.mark.parametrize(
    ("text", "more", "refused"),
    [
        ("max(x, 1,000) >= 1000", "", True),
        ("max(x,1,000) >= 1000", "", True),
        ("max(x, 0,5 * y) >= 0", "", True),
        ("sum([1,200, 1,400]) = 2600", "", True),
        ("sum(c) = 2600", "let: {c: [1,200, 1,400]}", True),
        ("max(0,1 - x) >= 0", "", False),
        ("A[0,1] = trace([[1,0], [0,1]])", "", False),
        ("max(x1,2, 3) >= 0", "vars: [x1]", False),
    ],
)
def test_the_same_holds_in_a_formula(claim, text, more, refused):
    faults = validate(*claim(text, more))
    assert ["may be one number or two" in fault.message for fault in faults] == ([True] if refused else [])
