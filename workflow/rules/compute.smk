rule simulate:
    """Play the games that the store lacks, and sum the shards."""
    output:
        output_of("simulate"),
    log:
        log_of("simulate"),
    threads: needs("simulate", "threads")
    resources:
        mem_mb=needs("simulate", "megabytes"),
        runtime=needs("simulate", "minutes"),
    shell:
        JOB


rule solve:
    """Solve exactly, and search for the shortest game."""
    output:
        output_of("solve"),
    log:
        log_of("solve"),
    threads: 1
    resources:
        mem_mb=needs("solve", "megabytes"),
        runtime=needs("solve", "minutes"),
    shell:
        JOB


rule keep_games:
    """Write a row for each game of one scenario."""
    output:
        output_of("keep_games"),
    log:
        log_of("keep_games"),
    threads: 1
    resources:
        mem_mb=needs("keep_games", "megabytes"),
        runtime=needs("keep_games", "minutes"),
    shell:
        JOB
