"""The operations that make a Similarity from others. Raise a `version` whenever its results change."""

from mcm.operations import fusion, hubness, imports
