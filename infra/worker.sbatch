#!/bin/bash
# Ten workers, each starting as soon as Slurm has room for it:
#   sbatch --array=1-10 infra/worker.sbatch certeq-cluster/client/cluster.env
#SBATCH --job-name=certeq-worker
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=12:00:00
#SBATCH --requeue
# Two minutes before the time limit, the worker finishes the tasks in hand and leaves.
#SBATCH --signal=B:TERM@120
set -euo pipefail

settings=${1:?give the file that holds NATS_URL and the credentials}
shift
# Any further arguments are the worker's.
# With exec, Slurm's signal reaches the worker itself. An idle worker gives its cores back after 10 minutes.
exec certeq worker --nats-env "$settings" --threads "${SLURM_CPUS_PER_TASK:-1}" --idle-exit 600 "$@"
