#include "cnh/cpu/tiles.hpp"

#include <immintrin.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace cnh::cpu {
namespace {

constexpr std::size_t row_bytes = 64;
constexpr std::size_t tile_depth = row_bytes / sizeof(Half);

struct alignas(64) Configuration {
    std::array<std::uint8_t, 16> palette{1};
    std::array<std::uint16_t, 16> bytes{64, 64, 64, 64, 64, 64, 64, 64};
    std::array<std::uint8_t, 16> rows{16, 16, 16, 16, 16, 16, 16, 16};
};
constexpr Configuration configuration;
constexpr std::array<float, 2 * Packed::panel> no_bias{};

// Two tiles of rows by one or two panels. Tiles 0 to 3 hold the sums.
template <bool wide>
[[gnu::target("amx-tile,amx-bf16")]] void tile_block(Rows<const Half> left, std::size_t upper,
                                                     std::size_t lower, const Half* right,
                                                     std::size_t depth, const float* bias,
                                                     Rows<float> product) {
    _tile_loadd(0, bias, 0);
    _tile_loadd(1, bias, 0);
    if constexpr (wide) {
        _tile_loadd(2, bias + Packed::panel, 0);
        _tile_loadd(3, bias + Packed::panel, 0);
    }
    for (std::size_t k = 0; k < depth; k += tile_depth) {
        _tile_loadd(4, left[upper] + k, left.stride * sizeof(Half));
        _tile_loadd(6, right + k * Packed::panel, row_bytes);
        _tile_dpbf16ps(0, 4, 6);
        _tile_loadd(5, left[lower] + k, left.stride * sizeof(Half));
        _tile_dpbf16ps(1, 5, 6);
        if constexpr (wide) {
            _tile_loadd(7, right + (depth + k) * Packed::panel, row_bytes);
            _tile_dpbf16ps(2, 4, 7);
            _tile_dpbf16ps(3, 5, 7);
        }
    }
    _tile_stored(0, product[upper], product.stride * sizeof(float));
    _tile_stored(1, product[lower], product.stride * sizeof(float));
    if constexpr (wide) {
        _tile_stored(2, product[upper] + Packed::panel, product.stride * sizeof(float));
        _tile_stored(3, product[lower] + Packed::panel, product.stride * sizeof(float));
    }
}

}  // namespace

bool has_tiles() {
    // ARCH_REQ_XCOMP_PERM and XFEATURE_XTILEDATA, which older kernel headers lack.
    constexpr int request_permission = 0x1023;
    constexpr int tile_data = 18;
    static const bool granted = __builtin_cpu_supports("amx-bf16") != 0 &&
                                syscall(SYS_arch_prctl, request_permission, tile_data) == 0;
    return granted;
}

[[gnu::target("amx-tile,amx-bf16")]] void multiply_in_tiles(Rows<const Half> left, std::size_t rows,
                                                            const PackedHalves& right,
                                                            const float* bias,
                                                            Rows<float> product) {
    // GCC's intrinsics do not tell it which memory they touch.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    _tile_loadconfig(&configuration);
    for (std::size_t panel = 0; panel < right.panels; panel += 2) {
        const std::size_t column = panel * Packed::panel;
        const auto multiply_block = panel + 1 < right.panels ? tile_block<true> : tile_block<false>;
        // The last tiles overlap those before them.
        for (std::size_t row = 0; row < rows; row += 2 * tile_rows) {
            multiply_block(left, std::min(row, rows - tile_rows),
                           std::min(row + tile_rows, rows - tile_rows), right.panel(panel),
                           right.depth, bias != nullptr ? bias + column : no_bias.data(),
                           {product.values + column, product.stride});
        }
    }
    _tile_release();
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace cnh::cpu
