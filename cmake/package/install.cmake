# cmake --install and CPack. All that twin64 looks for lies beside it in one folder, and bin/ has only
# a link to it, so the tree may be moved anywhere.
set(home lib/twin64)
set(docs share/doc/twin64)
if(WIN32)
    set(home .)
    set(docs .)
endif()

install(TARGETS twin64 twin64-build RUNTIME DESTINATION ${home})
if(TARGET twin64-play)
    install(TARGETS twin64-play RUNTIME DESTINATION ${home})
endif()
install(DIRECTORY "${PROJECT_BINARY_DIR}/games" "${sdk}" DESTINATION ${home}
    REGEX "/games/[^/]*\\.(art|log)$" EXCLUDE) # these lead back to the build folder
install(FILES "${PROJECT_BINARY_DIR}/twin64Config.cmake"
    "${PROJECT_BINARY_DIR}/twin64ConfigVersion.cmake" DESTINATION ${home})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})

if(TWIN64_WINDOWS_LIBRARIES) # scripts/windows gathers them, with their licences
    install(DIRECTORY "${TWIN64_WINDOWS_LIBRARIES}/" DESTINATION .)
endif()

if(NOT WIN32)
    set(share "${PROJECT_BINARY_DIR}/share")
    set(manuals man/man1/twin64.1 bash-completion/completions/twin64 zsh/site-functions/_twin64
        fish/vendor_completions.d/twin64.fish)
    list(TRANSFORM manuals PREPEND "${share}/")
    add_custom_command(OUTPUT ${manuals} COMMAND twin64-manual ${manuals} DEPENDS twin64-manual VERBATIM)
    add_custom_target(twin64_manuals ALL DEPENDS ${manuals})
    install(DIRECTORY "${share}" DESTINATION .)
    install(CODE "set(bin \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin\")
        file(MAKE_DIRECTORY \"\${bin}\")
        file(CREATE_LINK ../${home}/twin64 \"\${bin}/twin64\" SYMBOLIC)
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${CMAKE_INSTALL_PREFIX}/bin/twin64\")")
endif()

set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The twin64 project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Host simulator and reference model for C64 games written in C")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "cc65, cmake (>= 3.21), make, gcc | c-compiler, libc6-dev, pkg-config, libcjson-dev, libuv1-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "vice, open-roms, stella")
include(CPack)
