cmake_minimum_required(VERSION 3.26)
project(count_hands LANGUAGES CXX)

find_package(pokereval CONFIG REQUIRED)
add_executable(count_hands count_hands.cpp)
target_link_libraries(count_hands PRIVATE pokereval::pokereval)
