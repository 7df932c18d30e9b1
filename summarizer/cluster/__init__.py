"""Reading and EM on a Dask cluster. Imported only when the `cluster` setting names one."""
