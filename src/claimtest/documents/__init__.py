"""YAML files as typed objects whose faults can be traced to a line."""

from claimtest.documents.document import Document, Model, faults_against
from claimtest.documents.scalars import (
    Flag,
    Number,
    Plain,
    Text,
    Texts,
    Whole,
    label,
    listed,
    resolve,
    typed,
    unquoted,
)
