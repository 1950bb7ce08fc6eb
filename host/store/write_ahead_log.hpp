#pragma once

#include <string>
#include <thread>

#include "store/sqlite.hpp"

namespace journeyman {

// Keeps a database in WAL mode while it is being written, so that readers and writers do not wait
// for each other, and copies the log into the file itself every second. The last writer to finish
// leaves one plain file, which any program can read without making files beside it.
class WriteAheadLog {
public:
    explicit WriteAheadLog(const std::string& path);
    ~WriteAheadLog();
    WriteAheadLog(const WriteAheadLog&) = delete;
    WriteAheadLog& operator=(const WriteAheadLog&) = delete;

private:
    Database connection_;
    std::jthread checkpointer_;
};

// WAL mode needs shared memory, and corrupts a file that two machines write to.
bool is_on_network(const std::string& path);

// Removes an empty log and an index that are unused and cannot be written, and so would keep every
// writer out. A reader without the right to write leaves them beside a file in WAL mode.
void remove_stale_log(const std::string& path);

}  // namespace journeyman
