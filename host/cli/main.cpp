#include "commands/commands.hpp"
#include "loader/crash_guard.hpp"

int main(int argc, char** argv) {
    journeyman::catch_crashes(argv);
    return journeyman::dispatch({argv + 1, argv + argc});
}
