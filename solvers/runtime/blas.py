"""The matrices are small, and idle BLAS threads spin on cores that runs need."""

# An environment for a process that has not loaded NumPy yet.
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
