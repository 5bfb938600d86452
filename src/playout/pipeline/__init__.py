"""The work of a study, cut into jobs for Snakemake. Nothing here imports Snakemake."""
