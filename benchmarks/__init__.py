"""Measurements of Yanli, made through its public interface. docs/benchmarks.md has the figures."""
