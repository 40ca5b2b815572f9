import pytest

from claimtest.builtins.formulas import validate
from claimtest.builtins.formulas.language.syntax import MathsError, parse
from claimtest.builtins.formulas.presentation.latex import latex


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("𝑥² − α", "x**2 - alpha"),
        ("Aᵀ @ u", "A.T @ u"),
        ("x^-2 ÷ 3", "x**-2 / 3"),
        ("\ufeffx\u00a0+\r\n1", "x + 1"),
        ("x^½", "x**(1/2)"),
        ("x**-½", "x**-(1/2)"),
        ("1/½", "1 / (1/2)"),
        ("2¾ * x", "(2 + 3/4) * x"),
        ("x²⁺¹", "x**(2 + 1)"),
        ("x⁰.⁵", "x**0.5"),
        ("x⁻¹⁄²", "x**(-1/2)"),
        ("x²·3", "x**2 * 3"),
        ("2·10⁻³", "2 * 10**-3"),
        ("log₂(x₁₂²)", "log2(x12**2)"),
        ("pᵢ + xᵢ", "p_i + x_i"),
        ("𝜖 * 𝐖 * ℓ * µ * ϕ", "epsilon * W * l * mu * phi"),
        ("y\u0302 + （１）", "ŷ + 1"),
    ],
)
def test_pasted_maths_reads_like_the_plain_form(pasted, plain):
    assert latex(parse(pasted)) == latex(parse(plain))


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        *((text, "write a power as") for text in ("xⁿ", "eˣ", "x⁽¹⁾", "x²3", "x².5", "x²^3", "X²ᵀ", "A⁻ᵀ")),
        *((text, "write a subscript as") for text in ("x₁₊₁", "2₁", "x₍₁₎")),
        *((text, "plain characters") for text in ("①", "Ⅳ", "٣", "x ± 1", "5㎏", "1…", "xª")),
        ("x^1⁄2", "`(1/2)`"),
        ("½x", "write every product"),
        ("1.5½", "write every product"),
        ("2\u2062x", "write every product"),
        ("0·5 * x", "write `0.5` or `0 * 5`"),
        ("x̂", "`x_hat`"),
        ("√x", "`sqrt(x)`"),
        ("‖x‖", "`norm(x)`"),
        ("x′", "`x_prime`"),
    ],
)
def test_anything_else_is_refused_with_the_way_to_write_it(pasted, advice):
    with pytest.raises(MathsError) as error:
        parse(pasted)
    assert advice in str(error.value)


@pytest.mark.parametrize("name", ["xⁿ", "x①", "x²", "x½"])
def test_a_name_is_refused_likewise(name):
    (fault,) = validate("identity", {"vars": [name], "left": "1", "right": "1"})
    assert fault.path == ("vars", name)


def test_a_half_power_is_a_root_and_not_a_half(judge):
    assert judge("a^½ = sqrt(a)")["verdict"] == "supported"
    assert judge("a^½ = a / 2")["verdict"] == "refuted"
