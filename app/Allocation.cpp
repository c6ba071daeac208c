// Debian's mimalloc is built as C, so its own operator new aborts where memory runs out, and calls
// no handler. conda-forge's replaces no operator at all. So both halves are defined here.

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

void operator delete(void *memory) noexcept
{
    mi_free(memory);
}

void operator delete(void *memory, std::size_t /*size*/) noexcept
{
    mi_free(memory);
}

void operator delete[](void *memory) noexcept
{
    mi_free(memory);
}

void operator delete[](void *memory, std::size_t /*size*/) noexcept
{
    mi_free(memory);
}
