"""`check: module:function`: a Python function under `checks/`."""
