#include "common/array_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

namespace journeyman {
namespace {

constexpr std::string_view numpy_magic = "\x93NUMPY";

template <class Number>
double number_at(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<double>(number);
}

struct ElementType {
    std::string_view descr;
    double (*read)(const char*);

    std::size_t bytes() const { return descr[3] - '0'; }
};

constexpr std::array<ElementType, 11> element_types{{{"'<f8'", number_at<double>},
                                                     {"'<f4'", number_at<float>},
                                                     {"'<i8'", number_at<std::int64_t>},
                                                     {"'<i4'", number_at<std::int32_t>},
                                                     {"'<i2'", number_at<std::int16_t>},
                                                     {"'|i1'", number_at<std::int8_t>},
                                                     {"'<u8'", number_at<std::uint64_t>},
                                                     {"'<u4'", number_at<std::uint32_t>},
                                                     {"'<u2'", number_at<std::uint16_t>},
                                                     {"'|u1'", number_at<std::uint8_t>},
                                                     {"'|b1'", number_at<std::uint8_t>}}};

// What follows a key in the header, which is a Python dictionary.
std::string_view after_key(std::string_view header, std::string_view key) {
    const std::size_t start = header.find_first_not_of(' ', header.find(':', header.find(key)) + 1);
    return header.find(key) == std::string_view::npos || start == std::string_view::npos
               ? ""
               : header.substr(start);
}

std::vector<std::uint32_t> read_shape(std::string_view tuple) {
    std::vector<std::uint32_t> shape;
    for (std::size_t at = 0; (at = tuple.find_first_not_of("(, ", at)) < tuple.size();) {
        if (tuple[at] == ')') {
            return shape;
        }
        const auto [end, error] =
            std::from_chars(tuple.data() + at, tuple.data() + tuple.size(), shape.emplace_back());
        if (error != std::errc()) {
            break;
        }
        at = end - tuple.data();
    }
    return {};
}

}  // namespace

InputFile array_file(std::string name, const jm_matrix& matrix) {
    constexpr std::size_t header_bytes = 118;  // The numbers then start at a multiple of 64.
    const std::string header =
        fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", matrix.rows,
                    matrix.columns);
    std::string content = fmt::format("{}\x01{:c}{:c}{:c}{:<{}}\n", numpy_magic, 0, header_bytes, 0,
                                      header, header_bytes - 1);
    content.append(reinterpret_cast<const char*>(matrix.values),
                   matrix.rows * matrix.columns * sizeof(double));
    return {std::move(name), std::move(content)};
}

std::optional<jm_matrix> read_array(std::string_view content, std::vector<double>& converted) {
    if (!content.starts_with(numpy_magic) || content.size() < 12) {
        return std::nullopt;
    }
    const std::size_t start = content[6] == 1 ? 10 : 12;
    std::uint32_t length = 0;
    std::memcpy(&length, content.data() + 8, start - 8);
    const std::string_view header = content.substr(start, length);
    const std::string_view data = content.substr(start + header.size());

    const auto type = std::ranges::find(element_types, after_key(header, "'descr'").substr(0, 5),
                                        &ElementType::descr);
    const std::vector<std::uint32_t> shape = read_shape(after_key(header, "'shape'"));
    if (type == element_types.end() || shape.empty() || shape.size() > 2) {
        return std::nullopt;
    }
    const std::uint64_t rows = shape[0];
    const std::uint64_t columns = shape.size() == 2 ? shape[1] : 1;
    const std::uint64_t count = rows * columns;
    if (count > data.size() || count * type->bytes() != data.size()) {
        return std::nullopt;
    }
    const bool by_column = after_key(header, "'fortran_order'").starts_with("True");
    if (type == element_types.begin() && !by_column &&
        reinterpret_cast<std::uintptr_t>(data.data()) % alignof(double) == 0) {
        return jm_matrix{reinterpret_cast<const double*>(data.data()), rows, columns};
    }
    converted.resize(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        converted[by_column ? i % rows * columns + i / rows : i] =
            type->read(data.data() + i * type->bytes());
    }
    return jm_matrix{converted.data(), rows, columns};
}

}  // namespace journeyman
