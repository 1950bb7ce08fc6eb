#pragma once

#include <string>
#include <thread>

#include "store/sqlite.hpp"

namespace journeyman {

// Puts a database in WAL mode, so that readers and writers do not wait for each other, and keeps
// copying the log into the file itself, so that a copy of the file alone has the runs. The mode
// stays afterwards, since a writer could not return to it while anyone reads.
class WriteAheadLog {
public:
    explicit WriteAheadLog(const std::string& path);
    ~WriteAheadLog();
    WriteAheadLog(const WriteAheadLog&) = delete;
    WriteAheadLog& operator=(const WriteAheadLog&) = delete;

private:
    void checkpoint();

    Database connection_;
    std::jthread checkpointer_;
};

// WAL mode needs shared memory, and corrupts a file that two machines write to.
bool is_on_network(const std::string& path);

// Removes an empty log and an index that are unused and cannot be written, and so would keep every
// writer out. A reader without the right to write leaves them beside a file in WAL mode.
void remove_stale_log(const std::string& path);

}  // namespace journeyman
