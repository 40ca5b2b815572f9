def measure(trial, *, gain: float, n: float, noise: float, offset: float):
    start = float(trial.dataset("toy").path("start").read_text())
    return {"x": start + offset + gain * n + noise * (trial.seed * (2 + gain) * n % 1.7)}
