#include "commands/program.hpp"

#include <filesystem>

namespace journeyman {

const std::string& program_path() {
    static const std::string path = std::filesystem::read_symlink("/proc/self/exe");
    return path;
}

std::string program_prefix() {
    return std::filesystem::path(program_path()).parent_path().parent_path();
}

}  // namespace journeyman
