#include "tests/collectors/double/Fibers.h"

#include <algorithm>
#include <ucontext.h>
#include <vector>

namespace benchtrail::test {

namespace {

struct Fiber
{
    ucontext_t context{};
    std::vector<char> stack = std::vector<char>(std::size_t{32} << 10U);
    bool isDone = false;
};

ucontext_t scheduler;
Fiber *current = nullptr;
const std::function<void()> *body = nullptr;

void runThread()
{
    (*body)();
    current->isDone = true;
}

void restart(Fiber &fiber)
{
    getcontext(&fiber.context);
    fiber.context.uc_stack.ss_sp = fiber.stack.data();
    fiber.context.uc_stack.ss_size = fiber.stack.size();
    fiber.context.uc_link = &scheduler;
    fiber.isDone = false;
    makecontext(&fiber.context, runThread, 0);
}

Place::Extent placeOf(unsigned index, const Place::Extent &size)
{
    return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

unsigned volumeOf(const Place::Extent &size)
{
    return size[0] * size[1] * size[2];
}

[[gnu::noinline]] void resume(Fiber &fiber)
{
    current = &fiber;
    swapcontext(&scheduler, &fiber.context);
}

} // namespace

void runGrid(Place &place, const std::function<void()> &kernel)
{
    static std::vector<Fiber> fibers;
    const unsigned threads = volumeOf(place.blockSize);
    fibers.resize(std::max<std::size_t>(fibers.size(), threads));
    body = &kernel;
    place.barrier = [] { swapcontext(&current->context, &scheduler); };
    for (unsigned block = 0; block < volumeOf(place.gridSize); ++block) {
        place.block = placeOf(block, place.gridSize);
        std::for_each_n(fibers.begin(), threads, restart);
        for (bool isRunning = true; isRunning;) {
            isRunning = false;
            for (unsigned thread = 0; thread < threads; ++thread) {
                place.thread = placeOf(thread, place.blockSize);
                if (!fibers[thread].isDone)
                    resume(fibers[thread]);
                isRunning = isRunning || !fibers[thread].isDone;
            }
        }
    }
}

} // namespace benchtrail::test
