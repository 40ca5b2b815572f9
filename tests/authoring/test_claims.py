import pytest

from claimtest import lint
from claimtest.authoring import TEMPLATES, new_claim
from claimtest.errors import UsageError
from claimtest.plugins import registry


def test_every_built_in_has_a_template():
    assert registry.installed("checks").keys() - {"python"} <= TEMPLATES.keys()


@pytest.mark.parametrize("template", ["results", "command", "ablation"])
@pytest.mark.parametrize(
    ("typed", "claim_id"),
    [
        ("my-paper/table-2", "my-paper/table-2"),
        ("2501.12340/3.10", "2501.12340/3.10"),
        ("class/import", "class/import"),
        ("Mu\u0308ller/größe", "Müller/größe"),
        ("claims/p/c.yaml", "p/c"),
        ("claims/c", "claims/c"),
        ("p\\c", "p/c"),
    ],
)
def test_any_name_gives_a_claim_that_finds_its_files(tmp_path, typed, claim_id, template):
    written = new_claim(typed, workspace=tmp_path, template=template)
    assert written[0] == tmp_path / f"claims/{claim_id}.yaml"
    assert sorted(written) == sorted(path for path in tmp_path.rglob("*") if path.is_file())
    workspace = lint(tmp_path)
    assert (list(workspace.in_profile("quick")), workspace.warnings) == ([claim_id], [])


def test_a_module_named_like_the_paper_does_not_hide_the_new_check(tmp_path):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks" / "p.py").write_text("")
    new_claim("p/c", workspace=tmp_path, template="ablation")
    assert list(lint(tmp_path).in_profile("quick")) == ["p/c"]


@pytest.mark.parametrize(
    "name",
    ["", "c", "p/", "/c", "p/q/c", "../c", "p/..", "p/.c", "p/a b", "p/c[1]", "p/paper", "p/" + "c" * 300],
)
def test_an_unusable_name_writes_nothing(tmp_path, name):
    with pytest.raises(UsageError, match="cannot name a claim"):
        new_claim(name, workspace=tmp_path, template="summary")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("template", "mine"),
    [
        ("ablation", "claims/p/a-b.yaml"),
        ("ablation", "claims/p/a-b.yml"),
        ("ablation", "checks/p/a_b.py"),
        ("results", "claims/p/a-b.csv"),
    ],
)
def test_no_file_is_replaced(tmp_path, template, mine):
    (tmp_path / mine).parent.mkdir(parents=True)
    (tmp_path / mine).write_text("mine")
    with pytest.raises(UsageError, match=f"{mine} already exists"):
        new_claim("p/a-b", workspace=tmp_path, template=template)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


@pytest.mark.parametrize(
    ("template", "hint"), [("sumary", "did you mean `summary`"), (None, "choose a template")]
)
def test_a_wrong_template_gets_the_list(tmp_path, template, hint):
    with pytest.raises(UsageError, match=hint) as caught:
        new_claim("p/c", workspace=tmp_path, template=template)
    assert [line.split()[0] for line in str(caught.value).splitlines()[1:]] == list(TEMPLATES)
