import os

# The tests run in several processes, whose BLAS threads would only fight. Notebook kernels inherit this.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
