#include "common/errors.hpp"

#include <new>
#include <utility>

namespace journeyman {

void PluginError::fault(std::string_view cause) const {
    throw Fault(culprit_ + " is at fault: " + std::string(cause));
}

void PluginError::raise(jm_status status) {
    const std::string message = std::exchange(message_, {});
    // The ABI has no status for this, and the SDK passes on what the exception says.
    if (message == std::bad_alloc().what()) {
        throw std::bad_alloc();
    }
    if (message.empty()) {
        fault("it failed with status " + std::to_string(status) + " and gave no reason");
    }
    if (status == JM_BAD_INPUT) {
        throw BadInput(message);
    }
    fault(message);
}

}  // namespace journeyman
