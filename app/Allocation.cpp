// Debian's mimalloc is built as C, so its own operator new aborts where memory runs out, and calls
// no handler. Its operator delete frees what these allocate.

#include <mimalloc.h>

#include <new>

void *operator new(std::size_t size)
{
    if (void *memory = mi_malloc(size))
        return memory;
    throw std::bad_alloc();
}

void *operator new[](std::size_t size)
{
    return operator new(size);
}
