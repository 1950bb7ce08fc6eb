// The vector instructions that plugins choose among. They share Highway's one record of these.
#pragma once

#include <string>

namespace journeyman {

// Applies JOURNEYMAN_VECTORS, before any plugin has chosen. Throws BadInput for an unknown name.
void limit_vectors();

// The name of the best that is supported and allowed.
std::string vectors_in_use();

}  // namespace journeyman
