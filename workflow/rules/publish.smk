rule publish:
    """Move a finished build into place. Until now, readers see the last good one."""
    input:
        outputs("tables", "figures", "report", "keep_games"),
    output:
        output_of("publish"),
    log:
        log_of("publish"),
    threads: 1
    resources:
        mem_mb=needs("publish", "megabytes"),
        runtime=needs("publish", "minutes"),
    shell:
        JOB
