#include "app/cli/Cli.h"

#include <iostream>

int main(int argc, char **argv)
{
    std::ios::sync_with_stdio(false);
    benchtrail::Console console = benchtrail::Console::standard();
    return static_cast<int>(benchtrail::runCli({argv + 1, argv + argc}, console));
}
