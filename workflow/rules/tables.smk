rule tables:
    """Make the tables, and check each simulation against its solution."""
    input:
        outputs("simulate", "solve"),
    output:
        directory(output_of("tables")),
    log:
        log_of("tables"),
    threads: 1
    resources:
        mem_mb=needs("tables", "megabytes"),
        runtime=needs("tables", "minutes"),
    shell:
        JOB
