#include "store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <limits>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "store/write_ahead_log.hpp"

namespace journeyman {
namespace {

constexpr int lock_wait_milliseconds = 60'000;

// In this form no name can be taken for a URI or for ":memory:".
std::string uri_of(const std::string& path) {
    std::string uri = "file:";
    for (const unsigned char byte : path.empty() ? "" : std::filesystem::absolute(path).string()) {
        uri += fmt::format("%{:02X}", byte);
    }
    return uri;
}

// Whether the files that SQLite makes beside this one will be its owner's, and can be removed
// again.
bool can_keep_log(const std::filesystem::path& file) {
    struct stat facts{};
    return stat(file.c_str(), &facts) == 0 && (facts.st_uid == geteuid() || geteuid() == 0) &&
           is_writable(file) && access(file.parent_path().c_str(), W_OK) == 0;
}

}  // namespace

Database::Database(std::string path, const std::string& uri, int flags)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(uri.c_str(), &opened,
                                       flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, lock_wait_milliseconds);
}

Database::Database(const std::string& path, bool create)
    : Database(path, uri_of(path), SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0)) {}

Database Database::for_reading(const std::string& path) {
    std::error_code absent;
    const std::string file =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path), absent);
    if (can_keep_log(file)) {
        return {path, false};
    }
    const auto last_written = std::filesystem::last_write_time(file, absent);
    Database locking(path, uri_of(path), SQLITE_OPEN_READONLY);
    const bool logged = std::filesystem::exists(file + "-wal", absent);
    if (logged ? std::filesystem::exists(file + "-shm", absent) : !locking.is_in_wal_mode()) {
        return locking;
    }
    // No writer is at work, and SQLite would make the log or its index in order to lock them.
    Database unlocked(path, uri_of(path) + (logged ? "?vfs=unix-none" : "?immutable=1"),
                      SQLITE_OPEN_READONLY);
    sqlite3_db_config(unlocked.handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    unlocked.execute("PRAGMA main.locking_mode = EXCLUSIVE");  // This keeps the index in memory.
    unlocked.last_written_ = last_written;
    return unlocked;
}

// It reads through SQLite, since closing a descriptor of our own would release the process's locks.
bool Database::is_in_wal_mode() const {
    constexpr int read_version_offset = 19;
    sqlite3_file* file = nullptr;
    check(sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                               static_cast<void*>(&file)));
    char version = 0;
    file->pMethods->xRead(file, &version, 1, read_version_offset);
    return version == 2;
}

void Database::use_write_ahead_log() { log_ = std::make_shared<WriteAheadLog>(path_); }

// SQLite allocates less than 2 GiB at once, so images lie in buffers of the caller's.
Database Database::over(const char* bytes, std::size_t size, std::size_t room, unsigned flags) {
    Database database = in_memory();
    database.check(sqlite3_deserialize(
        database.handle_.get(), "main", reinterpret_cast<unsigned char*>(const_cast<char*>(bytes)),
        static_cast<sqlite3_int64>(size), static_cast<sqlite3_int64>(room), flags));
    return database;
}

Database Database::view_of(std::string_view image) {
    return over(image.data(), image.size(), image.size(), SQLITE_DESERIALIZE_READONLY);
}

Database Database::in_memory(std::string_view image) {
    Database database("", ":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (!image.empty()) {
        Database source = view_of(image);
        database.copy_from(source);
    }
    return database;
}

std::string Database::image() {
    std::string bytes(integer("PRAGMA page_count") * integer("PRAGMA page_size"), '\0');
    over(bytes.data(), 0, bytes.size(), 0).copy_from(*this);
    return bytes;
}

void Database::copy_from(Database& source) {
    execute(fmt::format("PRAGMA page_size = {}", source.integer("PRAGMA page_size")));
    sqlite3_backup* copy = sqlite3_backup_init(handle_.get(), "main", source.handle_.get(), "main");
    if (copy == nullptr) {
        check(sqlite3_errcode(handle_.get()));
    }
    sqlite3_backup_step(copy, -1);
    check(sqlite3_backup_finish(copy));
}

void Database::check_unchanged() const {
    std::error_code absent;
    if (last_written_ && std::filesystem::last_write_time(path_, absent) != *last_written_) {
        throw BadInput(path_ + ": another process wrote to it while it was being read; try again");
    }
}

void Database::check(int status) const {
    if (status == SQLITE_OK) [[likely]] {
        return;
    }
    if (status == SQLITE_NOMEM) {
        throw std::bad_alloc();
    }
    check_unchanged();
    std::string cause = sqlite3_errmsg(handle_.get());
    if (const int error = sqlite3_system_errno(handle_.get());
        error != 0 && (status == SQLITE_CANTOPEN || status == SQLITE_IOERR)) {
        cause += fmt::format(" ({})", std::strerror(error));
    }
    throw BadInput(fmt::format("{}: {}", path_.empty() ? "the temporary database" : path_, cause));
}

void Database::execute(const std::string& script) {
    check(sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

void Database::execute_patiently(const std::string& script) {
    constexpr int pause_milliseconds = 20;
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(lock_wait_milliseconds);
    for (;; sqlite3_sleep(pause_milliseconds)) {
        const int status = sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr);
        if (status != SQLITE_BUSY || std::chrono::steady_clock::now() >= deadline) {
            check(status);
            return;
        }
    }
}

void Database::attempt(const char* script) noexcept {
    sqlite3_exec(handle_.get(), script, nullptr, nullptr, nullptr);
}

Statement Database::prepare(std::string_view sql) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                             nullptr));
    return {*this, prepared};
}

Statement::Statement(Database& database, sqlite3_stmt* handle)
    : database_(&database), handle_(handle, sqlite3_finalize) {}

bool Statement::next() {
    const int status = sqlite3_step(handle_.get());
    if (status == SQLITE_ROW) {
        return true;
    }
    bound_ = 0;
    database_->check(sqlite3_reset(handle_.get()));
    database_->check_unchanged();
    return false;
}

void Statement::run() {
    while (next()) {
    }
}

int Statement::columns() const { return sqlite3_column_count(handle_.get()); }

std::string Statement::name(int column) const { return sqlite3_column_name(handle_.get(), column); }

Statement::Type Statement::type(int column) const {
    switch (sqlite3_column_type(handle_.get(), column)) {
        case SQLITE_NULL:
            return Type::null;
        case SQLITE_INTEGER:
            return Type::integer;
        case SQLITE_FLOAT:
            return Type::real;
        default:
            return Type::text;
    }
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const {
    return type(column) == Type::null ? std::numeric_limits<double>::quiet_NaN()
                                      : sqlite3_column_double(handle_.get(), column);
}

std::string Statement::text(int column) const {
    const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
    return data != nullptr ? std::string(data, sqlite3_column_bytes(handle_.get(), column)) : "";
}

void Statement::bind_next(std::nullopt_t) {
    database_->check(sqlite3_bind_null(handle_.get(), ++bound_));
}

void Statement::bind_next(double value) {
    database_->check(sqlite3_bind_double(handle_.get(), ++bound_, value));
}

void Statement::bind_next(std::string_view value) {
    database_->check(sqlite3_bind_text64(handle_.get(), ++bound_, value.empty() ? "" : value.data(),
                                         value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind_next(Bytes value) {
    const std::string_view bytes = value.content;
    database_->check(sqlite3_bind_blob64(handle_.get(), ++bound_, bytes.empty() ? "" : bytes.data(),
                                         bytes.size(), SQLITE_TRANSIENT));
}

Statement& Statement::bind_row(const Statement& other, int first) {
    for (int column = first; column < other.columns(); ++column) {
        database_->check(sqlite3_bind_value(handle_.get(), ++bound_,
                                            sqlite3_column_value(other.handle_.get(), column)));
    }
    return *this;
}

void Statement::bind_integer(std::int64_t value) {
    database_->check(sqlite3_bind_int64(handle_.get(), ++bound_, value));
}

Transaction::Transaction(Database& database) : database_(database) {
    database_.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
    if (sqlite3_get_autocommit(database_.handle_.get()) == 0) {
        database_.attempt("ROLLBACK");
    }
}

void Transaction::commit() { database_.execute("COMMIT"); }

}  // namespace journeyman
