#include "formats/zip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>

#include "formats/text.hpp"

namespace formats {
namespace {

constexpr std::uint64_t see_zip64 = 0xFFFFFFFF;  // The value stands in a wider field.

std::size_t inflate(std::string_view packed, std::string& unpacked) {
    namespace zlib = boost::beast::zlib;
    zlib::z_params buffers;
    buffers.next_in = packed.data();
    buffers.avail_in = packed.size();
    buffers.next_out = unpacked.data();
    buffers.avail_out = unpacked.size();
    boost::system::error_code shown_by_checksum;
    zlib::inflate_stream().write(buffers, zlib::Flush::sync, shown_by_checksum);
    return buffers.total_out;
}

}  // namespace

Zip::Zip(jm::File file) : file_(file) {
    const std::size_t end = file.content.rfind("PK\5\6");
    std::uint64_t entry = field(std::min(end, file.content.size()) + 16, 4);
    if (entry == see_zip64) {
        entry = field(field(end - 12, 8) + 48, 8);
    }
    while (bytes(entry, 4) == "PK\1\2") {
        entry = add_member(entry);
    }
}

// Returns where the directory's next entry stands.
std::uint64_t Zip::add_member(std::uint64_t entry) {
    Member member{field(entry + 10, 2), field(entry + 16, 4), field(entry + 24, 4),
                  field(entry + 42, 4)};
    std::uint64_t packed = field(entry + 20, 4);
    const std::string_view name = bytes(entry + 46, field(entry + 28, 2));
    const std::uint64_t extras = entry + 46 + name.size();
    const std::uint64_t comment = extras + field(entry + 30, 2);
    for (std::uint64_t extra = extras; extra + 4 <= comment; extra += 4 + field(extra + 2, 2)) {
        std::uint64_t wide = extra + 4;
        for (std::uint64_t* value : {&member.size, &packed, &member.header}) {
            if (field(extra, 2) == 1 && *value == see_zip64) {
                *value = field(wide, 8);
                wide += 8;
            }
        }
    }
    members_[lower(name)] = member;
    return comment + field(entry + 32, 2);
}

std::optional<std::string> Zip::read(std::string_view name, std::uint64_t most) const {
    const auto found = members_.find(lower(name));
    if (found == members_.end()) {
        return std::nullopt;
    }
    const auto [method, checksum, size, header] = found->second;
    if (size > most && most == max_unpacked_bytes) {
        throw jm::BadInput(fmt::format("{}: unpacked, its part {} is beyond the limit of {} MiB",
                                       file_.name, in_quotes(name), most >> 20));
    }
    if (bytes(header, 4) != "PK\3\4") {
        damaged();
    }
    const std::uint64_t start = header + 30 + field(header + 26, 2) + field(header + 28, 2);
    const std::string_view packed = bytes(start, file_.content.size() - start);
    constexpr std::uint64_t best_ratio = 1032;  // That deflating can reach.
    if (size / best_ratio > packed.size()) {
        damaged();
    }
    std::string content(std::min(size, most), '\0');
    const std::size_t unpacked = method == 0   ? packed.copy(content.data(), content.size())
                                 : method == 8 ? inflate(packed, content)
                                               : 0;
    boost::crc_32_type sum;
    sum.process_bytes(content.data(), content.size());
    if (unpacked != content.size() || (size <= most && sum.checksum() != checksum)) {
        damaged();
    }
    return content;
}

std::string_view Zip::bytes(std::uint64_t at, std::uint64_t count) const {
    if (at > file_.content.size() || count > file_.content.size() - at) {
        damaged();
    }
    return file_.content.substr(at, count);
}

std::uint64_t Zip::field(std::uint64_t at, int width) const {
    std::uint64_t value = 0;
    for (int shift = 0; const char byte : bytes(at, width)) {
        value |= std::uint64_t{static_cast<unsigned char>(byte)} << 8 * shift++;
    }
    return value;
}

void Zip::damaged() const {
    throw jm::BadInput(
        fmt::format("{}: the file is damaged or was cut short; save it again", file_.name));
}

}  // namespace formats
