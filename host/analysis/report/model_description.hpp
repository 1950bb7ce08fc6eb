#pragma once

#include "common/json.hpp"

namespace journeyman {

// Parses the JSON among a model's metadata. Texts that are none, or nest too deeply, stay texts.
Json parsed_or_text(const std::string& text);

// Where a model started, what its last training added and how surely, and its named quantities, as
// docs/models.md gives them. Any learner may have written the metadata, so nothing is assumed.
Json describe_model(const Json& metadata);

}  // namespace journeyman
