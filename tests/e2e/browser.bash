# Drives headless Chromium through the DevTools protocol, over a pipe: one JSON message up to each
# NUL. The browser quits when the pipe closes with the script.

start_browser() {
    mkfifo "$SHARED/to_browser" "$SHARED/from_browser"
    # Chromium refuses its sandbox to root, which is who CI often runs as.
    HOME=$SHARED chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run \
        --disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' \
        --user-data-dir="$SHARED/profile" --remote-debugging-pipe \
        3<"$SHARED/to_browser" 4>"$SHARED/from_browser" >"$SHARED/browser.log" 2>&1 &
    exec {to_browser}>"$SHARED/to_browser" {from_browser}<"$SHARED/from_browser"
}

# stop_browser STATUS: waits for it to leave its files alone, and returns STATUS.
stop_browser() {
    exec {to_browser}>&-
    wait
    return "$1"
}

# await PATTERN: reads messages until one matches, and leaves it in $REPLY.
await() {
    while IFS= read -r -d '' -t 120 -u "$from_browser"; do
        [[ $REPLY != *'"Runtime.exceptionThrown"'* ]] || fail "the page threw: $REPLY"
        [[ $REPLY =~ $1 ]] && return
    done
    fail "the browser did not answer: $(<"$SHARED/browser.log")"
}

# call METHOD [PARAMETERS]
call() {
    message_id=$((${message_id:-$BASHPID * 400} + 1))
    printf '{"id":%d,%s"method":"%s","params":%s}\0' "$message_id" "${tab:+\"sessionId\":$tab,}" "$1" \
        "${2:-"{}"}" >&"$to_browser"
    await "^\\{\"id\":$message_id,"
    [[ $REPLY != "{\"id\":$message_id,\"error\""* ]] || fail "$1: $REPLY"
}

# open_page FILE: in a new tab.
open_page() {
    tab=
    call Target.createTarget '{"url":"about:blank"}'
    call Target.attachToTarget "$(jq -c '.result + {flatten: true}' <<<"$REPLY")"
    tab=$(jq .result.sessionId <<<"$REPLY")
    call Runtime.enable
    call Page.enable
    call Emulation.setFocusEmulationEnabled '{"enabled":true}'
    call Page.navigate "$(jq -nc --arg path "$(realpath "$1")" '{url: "file://\($path)"}')"
    await '"Page.loadEventFired"'
}

# press KEY...
press() {
    local -A codes=([Tab]=9 [Enter]=13 [Escape]=27 [ArrowLeft]=37 [ArrowUp]=38 [ArrowRight]=39 [ArrowDown]=40 [/]=191)
    local -A texts=([Enter]='\r' [/]=/)
    local key fields
    for key; do
        fields="\"key\":\"$key\",\"windowsVirtualKeyCode\":${codes[$key]}"
        call Input.dispatchKeyEvent "{\"type\":\"keyDown\",$fields,\"text\":\"${texts[$key]:-}\"}"
        call Input.dispatchKeyEvent "{\"type\":\"keyUp\",$fields}"
    done
}

type_text() {
    call Input.insertText "$(jq -nc --arg text "$1" '{$text}')"
}

# evaluate JAVASCRIPT: leaves its value in $VALUE.
evaluate() {
    call Runtime.evaluate "$(jq -nc --arg expression "$1" '{$expression, returnByValue: true}')"
    VALUE=$(jq -r '.result | .exceptionDetails // .result.value' <<<"$REPLY")
}

# expect_text SELECTOR TEXT: the element shows this, among other things.
expect_text() {
    evaluate "document.querySelector('$1').innerText"
    [[ $VALUE == *"$2"* ]] || fail "$1 shows '$VALUE', without '$2'"
}

expect_count() {
    evaluate "document.querySelectorAll('$1').length"
    [[ $VALUE == "$2" ]] || fail "there are $VALUE of $1, not $2"
}

# tab_to SELECTOR: presses Tab until such an element has the focus.
tab_to() {
    for _ in {1..40}; do
        press Tab
        call Runtime.evaluate "{\"expression\":\"document.activeElement.matches('$1')\"}"
        [[ $REPLY != *'"value":true'* ]] || return 0
    done
    fail "Tab does not reach $1"
}
