# Completes journeyman's command line from its own help, so that the two cannot differ.

_journeyman_plugins() {
    "$1" plugins list 2>/dev/null | awk -v kinds="^($2)$" '$2 ~ kinds { print $1 }'
}

# The commands, actions or options that this help lists.
_journeyman_listed() {
    "$@" --help 2>/dev/null |
        awk '/^(Commands|Actions|Options):/ { on = 1; next } /^$/ { on = 0 } on && /^  [-a-z]/ { print ($1 == "-h" ? "--help" : $1) }'
}

_journeyman() {
    local program=$1 word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    local command=${COMP_WORDS[1]} action=
    if [[ $command == runs || $command == models || $command == plugins ]] && ((COMP_CWORD > 2)); then
        action=${COMP_WORDS[2]}
    fi

    if ((COMP_CWORD == 1)); then
        choices="$(_journeyman_listed "$program") --help --version"
    elif [[ $word == -* ]]; then
        choices=$(_journeyman_listed "$program" "$command" ${action:+"$action"})
    else
        case $command:$before in
            *:--domain | generate:generate) choices=$(_journeyman_plugins "$program" domain) ;;
            *:--solver) choices=$(_journeyman_plugins "$program" 'expert|learner') ;;
            train:train) choices=$(_journeyman_plugins "$program" learner) ;;
            plugins:show | plugins:check) choices=$(_journeyman_plugins "$program" 'domain|expert|learner') ;;
            plugins:new) choices='domain expert learner' ;;
            runs:runs | models:models | plugins:plugins) choices=$(_journeyman_listed "$program" "$command") ;;
            completion:completion) choices='bash zsh' ;;
        esac
    fi
    # With no choices, the shell completes files.
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _journeyman journeyman
