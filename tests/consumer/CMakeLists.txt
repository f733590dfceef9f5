# A user's project. `.ci/run library` copies it out of the checkout and adds the example of docs/library.md.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

find_package(plumb 1.0 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE plumb::plumb)
