/* Loaded before libc, so that disk.py decides on every write, flush and rename of Python's and of SQLite's. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* Returns 0 to go ahead, an errno to fail with, or -1 to die. */
int (*decide)(const char *call, int file, const char *path);

#define WRAP(type, name, call, file, path, parameters, arguments, half) \
    type name parameters {                                              \
        type(*real) parameters = dlsym(RTLD_NEXT, #name);               \
        int fault = decide ? decide(call, file, path) : 0;              \
        if (!fault) return real arguments;                              \
        if (fault < 0) half, raise(SIGKILL);                            \
        errno = fault;                                                  \
        return -1;                                                      \
    }

WRAP(ssize_t, write, "write", f, 0, (int f, const void *b, size_t n), (f, b, n), real(f, b, n / 2))
WRAP(ssize_t, pwrite64, "write", f, 0, (int f, const void *b, size_t n, off64_t at), (f, b, n, at), real(f, b, n / 2, at))
WRAP(int, ftruncate64, "truncate", f, 0, (int f, off64_t n), (f, n), 0)
WRAP(int, fsync, "flush", f, 0, (int f), (f), 0)
WRAP(int, fdatasync, "flush", f, 0, (int f), (f), 0)
WRAP(int, rename, "rename", -1, from, (const char *from, const char *to), (from, to), 0)
WRAP(int, unlink, "delete", -1, path, (const char *path), (path), 0)
