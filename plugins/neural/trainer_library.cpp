#include "neural/trainer_library.hpp"

#include <dlfcn.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <filesystem>
#include <string>

namespace neural {

void* trainer_symbol(std::string_view learner, const char* name) {
    const std::filesystem::path plugin = canonical(boost::dll::this_line_location());
    const std::filesystem::path path =
        plugin.parent_path().parent_path() / (std::string(learner) + "_trainer.so");
    if (!exists(path)) {
        throw jm::BadInput("this build has no LibTorch, since " + path.string() +
                           " is missing; build with -DJOURNEYMAN_TORCH=ON");
    }

    // LibTorch cannot be unloaded safely.
    const auto for_good = static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
    boost::dll::shared_library library;
    try {
        library.load(path, boost::dll::load_mode::rtld_now | for_good);
    } catch (const std::exception& failure) {
        throw jm::BadInput(std::string("this needs LibTorch, which pip installs with the extra "
                                       "journeyman[train]: ") +
                           failure.what());
    }
    return &library.get<char>(name);
}

void train_in_library(std::string_view learner, const jm::Training& training) {
    const auto& train = trainer_function<decltype(journeyman_train)>(learner, "journeyman_train");
    std::string cause;
    const jm_status status = train(&training.raw(), jm::append_to(cause));
    if (cause.empty()) {
        jm::check(status);
    } else if (status == JM_BAD_INPUT) {
        throw jm::BadInput(cause);
    } else {
        throw std::runtime_error(cause);
    }
}

}  // namespace neural
