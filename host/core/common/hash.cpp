#include "common/hash.hpp"

#include <boost/hash2/xxh3.hpp>

namespace journeyman {

std::string hash_of(std::string_view content) {
    boost::hash2::xxh3_128 hash;
    hash.update(content.data(), content.size());
    return to_string(hash.result());
}

std::string hash_of_pieces(const std::vector<std::string_view>& pieces) {
    std::string hashes;
    for (const std::string_view piece : pieces) {
        hashes += hash_of(piece);
    }
    return hash_of(hashes);
}

}  // namespace journeyman
