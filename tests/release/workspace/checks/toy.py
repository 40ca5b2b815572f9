from claimtest import Trial, cached


@cached
def wobble(seed: int, arm: float) -> float:
    """A number in [0, 1) that differs from seed to seed, without a random generator."""
    return (seed + 1) * (0.618 + 0.13 * arm) % 1


def measure(trial: Trial, *, gain: float, n: float = 1, noise: float = 0.1, offset: float = 0) -> dict:
    x = offset + gain * n + noise * wobble(trial.seed, gain * n)
    return {"x": x, "won": trial.seed % 10 != 3}


def items(trial: Trial, *, gain: float) -> dict:
    return {"x": [gain + wobble(trial.seed + 7 * item, gain) for item in range(12)]}


def inputs(trial: Trial) -> dict:
    start = int(trial.dataset("start").path("number").read_text())
    notes = len(list(trial.dataset("notes").folder.glob("*.txt")))
    trial.table("inputs", {"start": [start], "notes": [notes]}, "What was read.")
    return {"total": start + notes + len(trial.file("runs.csv").read_text().splitlines())}
