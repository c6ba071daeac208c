// Holds the stream until the host has queued all that is to be timed. It counts polls and reads no
// clock, since clock64() has 20 bits on gfx1100 and old runtimes lack wall_clock64().
extern "C" __global__ void gate(volatile int *flags, int mostPolls)
{
    for (int polls = 0; flags[0] == 0; ++polls) {
        if (polls == mostPolls) {
            flags[1] = 1;
            return;
        }
    }
}
