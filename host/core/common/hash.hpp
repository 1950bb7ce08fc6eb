#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace journeyman {

// 128-bit XXH3 in hexadecimal. It tells contents apart; it is no defence against forgery.
std::string hash_of(std::string_view content);

// Depends on each piece and on their order.
std::string hash_of_pieces(const std::vector<std::string_view>& pieces);

}  // namespace journeyman
