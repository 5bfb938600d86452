# snakemake --profile workflow/profiles/slurm
# Needs the optional extra `slurm`. See docs/cluster.md.
# Every rule states its own threads, memory and run time.
executor: slurm
jobs: 100
cores: 800 # no job takes more than 8
# A shared file system may be slow to show another node's files.
latency-wait: 60
# A run has five stages, most of them seconds long, and each waits for a check. The default is 40.
slurm-init-seconds-before-status-checks: 10
# Where the cluster has no default for them:
# default-resources:
#   slurm_partition: NAME
#   slurm_account: NAME
