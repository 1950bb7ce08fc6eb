// The members of a ZIP archive in memory (PKWARE's APPNOTE), stored or deflated.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "journeyman/base.hpp"

namespace formats {

inline constexpr std::uint64_t max_unpacked_bytes = 512 << 20;  // Of one member.

// A view of the file, which must outlive it.
class Zip {
public:
    explicit Zip(jm::File file);

    // Names are compared in any letter case. Gives the member's first bytes, up to `most`.
    std::optional<std::string> read(std::string_view name,
                                    std::uint64_t most = max_unpacked_bytes) const;

private:
    struct Member {
        std::uint64_t method = 0;
        std::uint64_t checksum = 0;
        std::uint64_t size = 0;
        std::uint64_t header = 0;
    };

    std::uint64_t add_member(std::uint64_t entry);
    std::string_view bytes(std::uint64_t at, std::uint64_t count) const;
    std::uint64_t field(std::uint64_t at, int width) const;
    [[noreturn]] void damaged() const;

    jm::File file_;
    std::map<std::string, Member> members_;
};

}  // namespace formats
