// Routes new and delete to mimalloc. Debian's mimalloc is built as C, so its own operator new
// aborts when memory runs out instead of throwing std::bad_alloc, and conda-forge's build replaces
// no operator at all. Both new and delete are therefore defined here.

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
