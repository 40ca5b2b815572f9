"""Identifiable Representation Learning via Architecture Equivariances."""
