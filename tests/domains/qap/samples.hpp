#pragma once

#include <string>

#include "qap/domain.hpp"

namespace qap {

inline Domain load(const std::string& text, jm::Sink warn = {}) {
    const jm::File file{"in", text};
    return {{&file, 1}, jm::Settings({}), warn};
}

}  // namespace qap
