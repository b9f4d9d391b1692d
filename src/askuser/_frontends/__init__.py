"""The frontends, which show an ask and withdraw it, and do nothing else."""
