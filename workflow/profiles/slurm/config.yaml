# snakemake --profile workflow/profiles/slurm
# Needs the optional extra `slurm`. Every rule states its own threads, memory and run time.
executor: slurm
jobs: 100
cores: 800
latency-wait: 60
# Where the cluster has no default for them:
# default-resources:
#   slurm_partition: NAME
#   slurm_account: NAME
