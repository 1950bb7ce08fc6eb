#include "store/write_ahead_log.hpp"

#include <fcntl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>

#include "common/files.hpp"
#include "common/timer.hpp"

namespace journeyman {
namespace {

bool is_locked(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno != ENOENT;
    }
    flock lock{};
    lock.l_type = F_WRLCK;
    const bool locked = fcntl(file, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
    close(file);
    return locked;
}

}  // namespace

WriteAheadLog::WriteAheadLog(const std::string& path) : connection_(path, false) {
    // Only a read opens the log, without which a checkpoint does nothing.
    connection_.execute_patiently(
        "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA user_version");
    checkpointer_ = repeat_every(std::chrono::milliseconds(100), [this] { checkpoint(); });
}

// SQLite makes a last checkpoint by itself only if no other connection is open.
WriteAheadLog::~WriteAheadLog() {
    checkpointer_ = {};
    checkpoint();
}

// One that fails, as on a full disk, leaves everything in the log for the next.
void WriteAheadLog::checkpoint() { connection_.attempt("PRAGMA wal_checkpoint(PASSIVE)"); }

bool is_on_network(const std::string& path) {
    constexpr std::uint32_t kinds[]{
        0x6969,      // NFS
        0xFF534D42,  // CIFS
        0xFE534D42,  // SMB2
        0x5346414F,  // AFS
        0x00C36400,  // Ceph
        0x01021997,  // 9P
        0x0BD00BD0,  // Lustre
        0x47504653,  // GPFS
        0x19830326,  // BeeGFS
    };
    struct statfs system{};
    return statfs(path.c_str(), &system) == 0 &&
           std::ranges::count(kinds, static_cast<std::uint32_t>(system.f_type)) > 0;
}

void remove_stale_log(const std::string& path) {
    std::error_code absent;
    const std::string file = std::filesystem::canonical(path, absent);
    if (absent) {
        return;
    }
    const std::string log = file + "-wal";
    const std::string index = file + "-shm";
    for (const std::string& stale : {log, index}) {
        if (std::filesystem::exists(stale, absent) && !is_writable(stale) &&
            (stale == index || std::filesystem::is_empty(log, absent)) && !is_locked(index)) {
            std::filesystem::remove(stale, absent);
        }
    }
}

}  // namespace journeyman
