rule figures:
    """Draw one experiment's figures."""
    input:
        outputs("tables"),
    output:
        output_of("figures"),
    log:
        log_of("figures"),
    threads: 1
    resources:
        mem_mb=needs("figures", "megabytes"),
        runtime=needs("figures", "minutes"),
    shell:
        JOB


rule report:
    """Write the page."""
    input:
        outputs("tables", "figures"),
    output:
        output_of("report"),
    log:
        log_of("report"),
    threads: 1
    resources:
        mem_mb=needs("report", "megabytes"),
        runtime=needs("report", "minutes"),
    shell:
        JOB
