#include "model/store/facts/Locations.h"

#include "model/store/sql/Settings.h"

namespace benchtrail {

namespace fs = std::filesystem;

std::string relocated(const Store &store, const std::string &location, const std::string &home)
{
    if (home.empty() || store.home().empty() || home == store.home()
        || !fs::path(location).is_absolute())
        return location;
    const fs::path relative = fs::path(location).lexically_relative(home);
    std::error_code missing;
    const fs::path moved = fs::canonical(store.home() / relative, missing);
    const bool wasInside = !relative.empty() && *relative.begin() != ".." && relative != ".";
    return !moved.empty() && (wasInside || !fs::exists(location, missing)) ? moved.string()
                                                                           : location;
}

std::string homeKeyOf(const std::string &key)
{
    return key + "_home";
}

std::string readLocation(Store &store, const std::string &key)
{
    Database &database = databaseOf(store);
    return relocated(store, readSetting<std::string>(database, key).value_or(""),
                     readSetting<std::string>(database, homeKeyOf(key)).value_or(""));
}

void writeLocation(Store &store, const std::string &key, const std::string &location)
{
    writeSetting(databaseOf(store), key, location);
    writeSetting(databaseOf(store), homeKeyOf(key), store.home().string());
}

} // namespace benchtrail
